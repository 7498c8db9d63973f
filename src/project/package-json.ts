import jsonc from 'jsonc-parser';
import { fieldsOf } from '../model/fields.js';
import { readProjectFile } from './read-file.js';

/** What a package.json says of a site. All is empty where there is none. */
export interface PackageJson {
  /** The names in `dependencies` and `devDependencies`. */
  dependencies: string[];
  scripts: Record<string, string>;
  /** Patterns for the directories of its packages. */
  workspaces: string[];
  /** As in "pnpm". */
  packageManager: string | undefined;
}

/** Takes what can be read. A mistake in the file is for the package manager to report. */
export function readPackageJson(root: string): PackageJson {
  const text = readProjectFile(root, 'package.json') ?? '';
  const { dependencies, devDependencies, scripts, workspaces, packageManager } = fieldsOf(jsonc.parse(text));
  return {
    dependencies: Object.keys({ ...fieldsOf(dependencies), ...fieldsOf(devDependencies) }),
    scripts: Object.fromEntries(Object.entries(fieldsOf(scripts)).map(([name, script]) => [name, String(script)])),
    workspaces: textsOf(fieldsOf(workspaces).packages ?? workspaces),
    packageManager: /^(npm|yarn|pnpm|bun)@/.exec(textsOf(packageManager).join())?.[1],
  };
}

/** The strings of a value that may be one string or a list. */
export function textsOf(value: unknown): string[] {
  return [value].flat().filter((one) => typeof one === 'string');
}
