import { readdirSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fieldsOf } from '../../model/fields.js';
import { isFolder } from '../url-map.js';
import { readCiFiles } from './ci-file.js';
import type { Host } from './host.js';
import type { Project } from './project.js';

const WORKFLOWS = '.github/workflows';

interface Deploy {
  publish: string;
  /** The files go to a branch as they are, and GitHub then passes them through Jekyll. */
  mayRunJekyll?: boolean;
}

/** By the name of an action in lower case, what it publishes with these inputs, from the top of the repository. */
type Actions = Record<string, (inputs: Partial<Record<string, string>>) => Deploy | undefined>;

export const PAGES_ACTIONS: Actions = {
  'actions/upload-pages-artifact': ({ path = '_site' }) => ({ publish: path, mayRunJekyll: false }),
  'peaceiris/actions-gh-pages': ({ publish_dir = 'public', enable_jekyll }) => ({
    publish: publish_dir,
    mayRunJekyll: enable_jekyll === 'true',
  }),
  'jamesives/github-pages-deploy-action': ({ folder }) =>
    folder === undefined ? undefined : { publish: folder, mayRunJekyll: true },
  'withastro/action': ({ path = '.', 'out-dir': out = 'dist' }) => ({ publish: join(path, out), mayRunJekyll: false }),
};

export const AZURE_ACTIONS: Actions = {
  'azure/static-web-apps-deploy': ({ action, app_location: app = '', output_location, app_artifact_location }) =>
    action === 'close' ? undefined : { publish: join('.', app, output_location ?? app_artifact_location ?? '') },
};

/** The workflow that publishes the folder with one of these actions. */
export async function findWorkflow(project: Project, actions: Actions): Promise<(Deploy & Host['config']) | undefined> {
  const files = project
    .findAll([WORKFLOWS])
    .filter(isFolder)
    .flatMap((directory) => readdirSync(directory).map((name) => join(directory, name)))
    .filter((file) => /\.ya?ml$/.test(file));
  for (const [file, workflow] of await readCiFiles(files, new RegExp(Object.keys(actions).join('|'), 'i'))) {
    const top = join(dirname(file), '../..');
    const own = listDeploys(workflow, actions).find(
      ({ publish }) => relative(join(top, publish), project.folder) === '',
    );
    if (own) return { ...own, file, namesFolder: true };
  }
  return undefined;
}

function listDeploys(workflow: Record<string, unknown>, actions: Actions): Deploy[] {
  return Object.values(fieldsOf(workflow.jobs)).flatMap((job) => {
    const { steps, env } = fieldsOf(job);
    return (Array.isArray(steps) ? steps : []).map(fieldsOf).flatMap((step) => {
      const variables = { ...fieldsOf(workflow.env), ...fieldsOf(env), ...fieldsOf(step.env) };
      // Early versions of these actions took their inputs from the environment.
      const inputs = Object.entries({ ...fieldsOf(step.env), ...fieldsOf(step.with) }).map(
        ([name, value]): [string, string] => [name.toLowerCase(), expand(String(value), variables)],
      );
      const [, action] =
        Object.entries(actions).find(([name]) => String(step.uses).toLowerCase().startsWith(`${name}@`)) ?? [];
      return action?.(Object.fromEntries(inputs)) ?? [];
    });
  });
}

/** An expression that is not known stays, and so names no folder. */
function expand(text: string, variables: Record<string, unknown>): string {
  const once = (part: string): string =>
    part.replace(/\$\{\{\s*(?:github\.workspace|env\.(\w+))\s*}}/g, (all, name?: string) => {
      const value = name === undefined ? '.' : variables[name];
      return typeof value === 'string' ? value : all;
    });
  return once(once(text));
}
