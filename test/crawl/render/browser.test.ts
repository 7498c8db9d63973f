import { expect, onTestFinished, test, vi } from 'vitest';
import { findBrowser } from '../../../src/crawl/render/browser.js';
import { sandbox } from '../../support/sandbox.js';

const EDGE = 'x86/Microsoft/Edge/Application/msedge.exe';
const CHROME = 'user/Google/Chrome/Application/chrome.exe';

// On macOS no variable can hide a Chrome in /Applications.
test.skipIf(process.platform === 'darwin')('takes Edge where Windows keeps it, unless there is a Chrome', () => {
  const box = sandbox({ [EDGE]: '' });
  const folders = { 'PROGRAMFILES(X86)': box.path('x86'), LOCALAPPDATA: box.path('user'), PROGRAMFILES: box.dir };
  const env = { ...folders, PATH: '', CHROME_PATH: '', HOME: box.dir, PLAYWRIGHT_BROWSERS_PATH: box.dir };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
  expect(findBrowser().program).toBe(box.path(EDGE));
  box.write(CHROME, '');
  expect(findBrowser().program).toBe(box.path(CHROME));
});
