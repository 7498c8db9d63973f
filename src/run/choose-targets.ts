import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import type { CoverageLog } from '../findings/coverage-log.js';
import { urlOfBareHost } from '../model/bare-host.js';
import { STDIN } from '../model/stdin.js';
import { listTargets } from '../options/targets.js';
import type { LintOptions } from '../options/types.js';
import { isFolder } from '../site/url-map.js';
import type { TargetChoice } from './found-targets.js';

/** The targets that were named, else those of the config, else this folder. A project is replaced by its builds. */
export async function chooseTargets<Options extends LintOptions>(
  named: string | readonly string[],
  options: Options,
  command: 'lint' | 'audit',
): Promise<TargetChoice<Options>> {
  const given = [named].flat();
  const targets = given.length > 0 ? given : listTargets(options).map(({ target }) => target);
  // In a fresh checkout, the folder that init wrote into the config is not there yet.
  const missing = given.length > 0 ? undefined : targets.find(isMissingPath);
  if (missing !== undefined) await (await import('./found-targets.js')).refuseUnbuilt(missing);
  if (targets.length > 0 && !targets.some(isFolder)) return { targets, options, obstacles: [] };
  return (await import('./found-targets.js')).replaceProjects(targets, options, command);
}

function isMissingPath(target: string): boolean {
  // An absolute path on Windows has a colon, as a URL does.
  const isPath = isAbsolute(target) || /^[^:@?]+$/.test(target);
  return isPath && target !== STDIN && !existsSync(target) && !urlOfBareHost(target);
}

export function reportChoice({ note, obstacles }: TargetChoice<unknown>, coverage: CoverageLog): void {
  if (note !== undefined) coverage.note(note);
  for (const obstacle of obstacles) coverage.noVerdict(obstacle);
}
