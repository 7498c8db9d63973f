import { codeOf, messageOf } from '../../model/errors.js';
import { memoize } from '../../model/memoize.js';
import { Folder } from './apache/folder.js';
import { Htaccess } from './apache/htaccess.js';
import { serve } from './apache/serve.js';
import { tryEveryGuess } from './apache/unknowns.js';
import { assumeGooglebot, type Files, type Host, NOT_FOUND } from './host.js';
import { type Project, unreadable } from './project.js';

/** A line that looks at who is asking. */
const ABOUT_VISITOR = /^\s*(RewriteCond|<If|<ElseIf|SetEnvIf)\w*\s.*(user.agent|accept.language|cookie|remote_addr)/i;

/** Apache 2.4 as hosting companies set it up, with the `.htaccess` of the folder and those of its subfolders. */
export function open(project: Project): Host {
  const read: string[] = [];
  const openFile = memoize((file) => {
    try {
      const htaccess = new Htaccess(file);
      read.push(file);
      return htaccess;
    } catch (error) {
      throw unreadable(file, codeOf(error) ?? messageOf(error));
    }
  });
  const folders = new WeakMap<Files, Folder>();
  const file = project.inFolder('.htaccess');
  const lines = file === undefined ? [] : openFile(file).bytes.split('\n');

  return {
    name: 'Apache',
    config: file === undefined ? undefined : { file, namesFolder: true },
    read,
    assumptions: assumeGooglebot(
      lines.flatMap((line, at) => (ABOUT_VISITOR.test(line) ? `${file ?? ''}:${at + 1}` : [])),
    ),
    answer(request, files) {
      if (!`${request.path}/`.startsWith(files.root)) return NOT_FOUND;
      const folder = folders.get(files) ?? new Folder(files);
      folders.set(files, folder);
      return tryEveryGuess(request, (guess) => serve({ request, folder, guess }, openFile));
    },
  };
}
