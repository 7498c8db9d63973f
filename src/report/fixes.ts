import type { ChalkInstance } from 'chalk';
import type { Fixes } from '../model/result.js';
import { counted, formatNumber } from '../model/wording.js';
import { printable } from './terminal.js';

/** What `--fix` did, or with `--dry-run` would do. */
export function fixLines({ dryRun, files }: Fixes, paint: ChalkInstance): string[] {
  if (files.length === 0) return ['Nothing here has exactly one right repair, so no file was changed.'];
  return files.flatMap(({ location, repairs, diff }) => {
    const counts = Object.entries(repairs).map(([check, count]) => `${formatNumber(count)} ${check}`);
    const total = Object.values(repairs).reduce((a, b) => a + b);
    const heading = `${dryRun ? 'Would make' : 'Made'} ${counted(total, 'repair')} in ${location}: ${counts.join(', ')}`;
    const lines = (diff?.trimEnd().split(/\r?\n/) ?? []).map((line) => {
      const shown = line.split('\t').map(printable).join('\t');
      if (line.startsWith('+')) return paint.green(shown);
      return line.startsWith('-') ? paint.red(shown) : paint.dim(shown);
    });
    return [paint.bold(printable(heading)), ...lines];
  });
}
