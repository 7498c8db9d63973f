import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join, resolve } from 'node:path';
import type { Browser, BrowserType } from 'playwright-core';
import { messageOf, UsageError } from '../../model/errors.js';

/** What it takes to start a browser. */
export interface BrowserSetup {
  driver: BrowserType;
  program: string;
}

const NAMES = ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser'];
const EDGE_NAMES = ['microsoft-edge', 'microsoft-edge-stable'];
const WINDOWS_FOLDERS = ['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'];

/**
 * The browser gets its answers from the run, and must have no network of its own: WebSockets, workers and preconnects
 * are not shown to the driver. So every connection is sent to a proxy, and no name resolves, that proxy's included.
 */
const NO_NETWORK = [
  '--proxy-server=http://nowhere.invalid:1',
  '--proxy-bypass-list=<-loopback>',
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--disable-quic',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
];
const LIGHT = ['--disable-gpu', '--blink-settings=imagesEnabled=false', '--js-flags=--max-old-space-size=512'];

/** Chromium heeds only the last list of features, so this one replaces the driver's. It ignores names that it lacks. */
const FEATURES_OFF = [
  // For each page these would start a process that nothing uses: one for the window's toolbar, and a spare.
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxFullPopup',
  'WebUIReloadButton',
  'InitialWebUI',
  'PreloadTopChromeWebUI',
  'SpareRendererForSitePerProcess',
  // These would ask for an http page over https.
  'HttpsUpgrades',
  'HttpsFirstBalancedModeAutoEnable',
  // The driver expects these to be off when it follows requests and closes pages.
  'AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'PaintHolding',
  'ThirdPartyStoragePartitioning',
  // These look for devices and services.
  'MediaRouter',
  'OptimizationHints',
];

/** Finds the driver and the browser, or says how to get what is missing. `program` is the user's choice. */
export function findBrowser(program?: string): BrowserSetup {
  const driver = loadDriver();
  if (program !== undefined && !existsSync(program)) {
    throw new UsageError(`--browser names ${program}, which does not exist. Give the path of Chrome or Chromium.`);
  }
  const found = program ?? listUsualPlaces(driver).find((path) => existsSync(path));
  const missing = [
    !driver && 'the package playwright-core (npm install --save-dev playwright-core)',
    !found &&
      'Chrome or Chromium (install it from google.com/chrome or your package manager, or name it with --browser)',
  ];
  if (!driver || !found) {
    const needs = missing.filter(Boolean).join(', and ');
    throw new UsageError(`--render needs ${needs}.\nIf it is the config that says "render", --no-render does without.`);
  }
  return { driver, program: resolve(found) };
}

export async function launchBrowser({ driver, program }: BrowserSetup, sandbox: boolean): Promise<Browser> {
  try {
    return await driver.launch({
      executablePath: program,
      args: [...NO_NETWORK, ...LIGHT, `--disable-features=${FEATURES_OFF.join()}`],
      chromiumSandbox: sandbox,
      // The run closes the browser itself, and then still has its report to write.
      handleSIGINT: false,
      handleSIGTERM: false,
    });
  } catch (error) {
    const [cause] = messageOf(error).split('\n', 1);
    throw new UsageError(`${program} did not start (${cause ?? ''}). Name another Chrome or Chromium with --browser.`);
  }
}

/** It may be installed beside this package, or in the project of someone who runs this one through npx. */
function loadDriver(): BrowserType | undefined {
  for (const from of [import.meta.url, join(process.cwd(), 'package.json')]) {
    const require = createRequire(from);
    const isThere = require.resolve
      .paths('playwright-core')
      ?.some((folder) => existsSync(join(folder, 'playwright-core')));
    if (isThere) return (require('playwright-core') as { chromium: BrowserType }).chromium;
  }
  return undefined;
}

/** Edge is Chromium too, and comes with Windows. It is last, because Chrome is nearer to what Google runs. */
function listUsualPlaces(driver: BrowserType | undefined): string[] {
  const { env } = process;
  const onPath = (name: string): string[] =>
    (env.PATH ?? '').split(delimiter).map((folder) => folder && join(folder, name));
  const onMac = (app: string): string[] =>
    ['/', env.HOME ?? '/'].map((folder) => join(folder, `Applications/${app}.app/Contents/MacOS/${app}`));
  const onWindows = (path: string): string[] => WINDOWS_FOLDERS.map((name) => (env[name] ? join(env[name], path) : ''));
  return [
    env.CHROME_PATH,
    ...NAMES.flatMap(onPath),
    ...['Google Chrome', 'Chromium'].flatMap(onMac),
    ...['Google/Chrome/Application/chrome.exe', 'Chromium/Application/chrome.exe'].flatMap(onWindows),
    driver?.executablePath(),
    ...EDGE_NAMES.flatMap(onPath),
    ...onMac('Microsoft Edge'),
    ...onWindows('Microsoft/Edge/Application/msedge.exe'),
  ].filter((path): path is string => !!path);
}
