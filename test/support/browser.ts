import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const ON_PATH = process.env.PATH.split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));

/** The browser in the CHROMIUM variable, else one on PATH. */
export const CHROMIUM = process.env.CHROMIUM ?? ON_PATH.find((path) => existsSync(path));

export function launchBrowser() {
  return chromium.launch({ executablePath: CHROMIUM, args: ['--disable-gpu', '--disable-quic'] });
}
