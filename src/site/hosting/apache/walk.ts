import { posix } from 'node:path';

import type { Htaccess } from './htaccess.js';
import { emptyScope, inherit, type Scope } from './scope.js';
import { DOCUMENT_ROOT, type Visit } from './visit.js';

/** What the server's own config says on nearly every host. */
const SERVER_SCOPE = emptyScope({ index: { value: ['index.html', 'index.htm', 'index.php'], rule: '' } });

/** What a visit's path names, with the rules that apply to it. */
export interface Resource {
  scope: Scope;
  isDirectory: boolean;
  /** On this disk. */
  file: string | undefined;
}

/**
 * Goes down the path for as long as it names directories, and gathers their rules, then those of the sections that
 * apply. Sets the visit's `filename` and `pathInfo`.
 */
export function walk(visit: Visit, open: (file: string) => Htaccess): Resource {
  const { uri, exchange } = visit;
  const { folder, guess } = exchange;
  let scope = SERVER_SCOPE;
  let end = folder.top.length;
  let isDirectory = true;
  for (;;) {
    const directory = `${uri.slice(0, end)}/`;
    const file = folder.findHtaccess(directory);
    if (file !== undefined) scope = inherit(scope, open(file).scopeAt(directory, guess));
    if (end >= uri.length - 1 || scope.settings.refusal !== undefined) break;
    end = `${uri}/`.indexOf('/', end + 1);
    isDirectory = folder.isDirectory(uri.slice(0, end));
    if (!isDirectory) break;
  }
  visit.filename = DOCUMENT_ROOT + (isDirectory ? uri : uri.slice(0, end));
  visit.pathInfo = isDirectory ? '' : uri.slice(end);

  const name = visit.filename.endsWith('/') ? '' : posix.basename(visit.filename);
  for (const section of scope.files) if (section.names.match(name, guess)) scope = inherit(scope, section.scope);
  for (const branches of scope.choices) {
    const own = branches.find(({ test }) => test(visit))?.scope;
    if (own) scope = inherit(scope, own);
  }
  return { scope, isDirectory, file: isDirectory ? undefined : folder.find(uri.slice(0, end)) };
}
