import { existsSync } from 'node:fs';
import type { CoverageLog } from '../findings/coverage-log.js';
import { listTargets } from '../options/targets.js';
import type { LintOptions } from '../options/types.js';

/** What a run checks. */
export interface TargetChoice<Options> {
  targets: string[];
  /** Those given, in which each folder that was found has the settings of its project. */
  options: Options;
  /** Which folders were found, and why. */
  note?: string;
  /** The sites that were found and cannot be checked. */
  obstacles: string[];
}

/** The targets that were named, else those of the config, else this folder. A project stands for its built sites. */
export async function chooseTargets<Options extends LintOptions>(
  named: string | readonly string[],
  options: Options,
): Promise<TargetChoice<Options>> {
  const given = [named].flat();
  const targets = given.length > 0 ? given : listTargets(options).map(({ target }) => target);
  if (targets.length > 0 && !targets.some((target) => target !== '' && existsSync(`${target}/`)))
    return { targets, options, obstacles: [] };
  return (await import('./found-targets.js')).replaceProjects(targets, options);
}

export function reportChoice({ note, obstacles }: TargetChoice<unknown>, coverage: CoverageLog): void {
  if (note !== undefined) coverage.note(note);
  for (const obstacle of obstacles) coverage.noVerdict(obstacle);
}
