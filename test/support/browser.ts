import { chromium } from 'playwright-core';
import { findBrowser } from '../../src/crawl/render/browser.js';
import { findProgram } from './programs.js';

/** The browser in the CHROMIUM variable, else one on PATH, else one where macOS or Windows keeps it. */
export const CHROMIUM =
  process.env.CHROMIUM ?? findProgram('chromium', 'chromium-browser', 'google-chrome') ?? findInstalled();

function findInstalled() {
  try {
    return findBrowser().program;
  } catch {
    return undefined;
  }
}

export function launchBrowser() {
  return chromium.launch({ executablePath: CHROMIUM, args: ['--disable-gpu', '--disable-quic'] });
}
