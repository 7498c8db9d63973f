import type { SettingCause } from '../../src/model/setting.js';
import type { Symptom } from '../../src/project/generator.js';
import { readSiteProject, type SiteProject } from '../../src/project/site-project.js';
import { sandbox } from './sandbox.js';

export type Files = Record<string, string>;

export const uses = (...names: string[]): Files => ({
  'package.json': JSON.stringify({ dependencies: Object.fromEntries(names.map((name) => [name, '*'])) }),
});

export function open(files: Files): SiteProject {
  const project = readSiteProject(sandbox(files).dir);
  if (!project) throw new Error('No generator was found.');
  return project;
}

/** As `file:line remedy`. */
export function advise(files: Files, cause: SettingCause, symptom: Partial<Symptom> = {}): string | undefined {
  const { generator, files: project } = open(files);
  const advice = generator.advice[cause]?.({ paths: [], ...symptom, project });
  if (!advice) return undefined;
  const file = advice.file ?? project.config?.path ?? '';
  const line = (project.read(file) ?? '').split('\n').findIndex((text) => advice.at?.some((at) => at.test(text))) + 1;
  return `${file}${line ? `:${line}` : ''} ${advice.remedy}`;
}
