import { chromium } from 'playwright-core';
import { findProgram } from './programs.js';

/** The browser in the CHROMIUM variable, else one on PATH. */
export const CHROMIUM = process.env.CHROMIUM ?? findProgram('chromium', 'chromium-browser', 'google-chrome');

export function launchBrowser() {
  return chromium.launch({ executablePath: CHROMIUM, args: ['--disable-gpu', '--disable-quic'] });
}
