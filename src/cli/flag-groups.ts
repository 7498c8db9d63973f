import type { Command } from '@oclif/core';
import { HEADING_ORDER, headingOf } from '../options/groups.js';

type Flag = Command.Flag.Cached;

/** A command's flags under their headings, as its help and the manual list them. */
export function groupFlags({ flags }: Pick<Command.Cached, 'flags'>): { heading: string; flags: Flag[] }[] {
  const shown = Object.values(flags).filter(({ hidden }) => !hidden);
  return HEADING_ORDER.map((heading) => ({
    heading,
    flags: shown.filter(({ helpGroup = headingOf('general') }) => helpGroup === heading),
  })).filter((group) => group.flags.length > 0);
}

/** "--sample <n|all>", "--render, --no-render". */
export function describeSyntax(flag: Flag): string {
  if (flag.type === 'boolean') return flag.allowNo ? `--${flag.name}, --no-${flag.name}` : `--${flag.name}`;
  return `--${flag.name} ${String(flag.helpValue ?? `<${flag.options?.join('|') ?? 'value'}>`)}`;
}
