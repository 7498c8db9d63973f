import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser } from 'playwright-core';

/** Leaves room for the document beside a script heap that is full. */
const MOST_KILOBYTES = 768 * 1024;
const POLL_MS = 50;

/**
 * Kills the process of a page that takes too much memory, so that its tab crashes. V8's limit is on the script heap
 * alone, and typed arrays, WebAssembly and the document are outside that. It ends with the browser.
 */
export async function guardMemory(browser: Browser): Promise<void> {
  if (process.platform !== 'linux') return;
  const session = await browser.newBrowserCDPSession();
  while (browser.isConnected()) {
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    for (const { id, type } of processInfo) {
      if (type === 'renderer' && readStatus(id, 'RssAnon') > MOST_KILOBYTES && isDescendant(id)) kill(id);
    }
    await sleep(POLL_MS, undefined, { ref: false });
  }
}

/** A browser in a container of its own has ids that here belong to other processes. */
function isDescendant(id: number): boolean {
  const parent = readStatus(id, 'PPid');
  return parent === process.pid || (parent > 1 && isDescendant(parent));
}

/** 0 for a process that has ended. */
function readStatus(id: number, field: 'RssAnon' | 'PPid'): number {
  try {
    return Number(new RegExp(`^${field}:\\s*(\\d+)`, 'm').exec(readFileSync(`/proc/${id}/status`, 'latin1'))?.[1] ?? 0);
  } catch {
    return 0;
  }
}

function kill(id: number): void {
  try {
    process.kill(id, 'SIGKILL');
  } catch {
    // It has just ended.
  }
}
