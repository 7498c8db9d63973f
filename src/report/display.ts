import type { Display } from './format.js';

export const PLAIN: Display = { color: false, columns: 120 };

/** Standard output. `piped` is the width to use when that is no terminal. */
export async function terminalDisplay(piped = PLAIN.columns): Promise<Display> {
  const { supportsColor } = await import('chalk');
  const columns = process.stdout.isTTY ? Math.min(process.stdout.columns || piped, PLAIN.columns) : piped;
  return { color: Boolean(supportsColor) && !process.env.NO_COLOR, columns: Math.max(columns, 60) };
}
