import { normalize } from 'node:path/posix';
import { fieldsOf } from '../../model/fields.js';
import { readCiFiles } from './ci-file.js';
import type { FoundConfig, Project, Settings } from './project.js';

const CI_FILE = '.gitlab-ci.yml';
/** GitLab refuses a longer chain of `extends`. */
const MAX_EXTENDS = 11;
/** Top-level keys that may hold a key `pages` and are no jobs. */
const NOT_JOBS = /^(\.|variables$)/;

type Fields = Record<string, unknown>;

/** The CI file, if a job of it publishes the folder to GitLab Pages. */
export async function findPagesJob(project: Project): Promise<FoundConfig<Settings> | undefined> {
  const pipelines = await readCiFiles(project.findAll([CI_FILE]), /\bpages["']?\s*:/);
  return project.findConfig([CI_FILE], (file) =>
    listPublished(pipelines.get(file) ?? {}).map((publish) => ({ publish })),
  );
}

function listPublished(pipeline: Fields): string[] {
  return Object.keys(pipeline).flatMap((name) => {
    if (NOT_JOBS.test(name)) return [];
    const job = resolveJob(pipeline, name, []);
    const publishes = 'pages' in job ? Boolean(job.pages) : name === 'pages';
    if (!publishes) return [];
    const variables: Fields = { CI_PROJECT_DIR: '.', ...fieldsOf(pipeline.variables), ...fieldsOf(job.variables) };
    const expand = (text: string): string =>
      text.replace(/\$\{?(\w+)}?/g, (all, variable: string) => {
        const value = variables[variable];
        return typeof value === 'string' ? value : all;
      });
    const named = fieldsOf(job.pages).publish ?? job.publish;
    const folder = tidy(typeof named === 'string' ? expand(named) : 'public');
    const lines = [job.before_script, job.script, job.after_script].flat(5).filter((line) => typeof line === 'string');
    return [folder, ...findCopiedTo(folder, expand(lines.join('\n')))];
  });
}

function resolveJob(pipeline: Fields, name: string, heirs: readonly string[]): Fields {
  if (heirs.includes(name) || heirs.length > MAX_EXTENDS) return {};
  const job = fieldsOf(pipeline[name]);
  const parents = [job.extends].flat().filter((parent) => typeof parent === 'string');
  const inherited = parents.map((parent) => resolveJob(pipeline, parent, [...heirs, name]));
  return Object.fromEntries([...inherited, job].flatMap((fields) => Object.entries(fields)));
}

/** Most jobs build into the framework's own folder, and then run something like `mv dist public`. */
function findCopiedTo(folder: string, script: string): string[] {
  return script.split(/[\n;&]/).flatMap((command) => {
    const words = command.replace(/["']/g, '').trim().split(/\s+/);
    const [program = '', from = '', to = '', more] = words.filter((word) => !word.startsWith('-'));
    return /^(mv|cp|rsync)$/.test(program) && more === undefined && to !== '' && tidy(to) === folder ? tidy(from) : [];
  });
}

/** `./dist/*` and `dist/.` are `dist`. */
function tidy(path: string): string {
  return normalize(path.replace(/\*$/, '.')).replace(/\/$/, '');
}
