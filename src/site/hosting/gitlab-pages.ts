import { findPagesJob } from './gitlab-ci.js';
import { GitLabRedirects } from './gitlab-redirects.js';
import {
  answerWithFile,
  type Files,
  type Host,
  type HostRequest,
  NOT_FOUND,
  pathOf,
  type StaticAnswer,
} from './host.js';
import type { Project } from './project.js';

/**
 * GitLab Pages: files first, then the first rule that matches. Its rules always include the site's base path, so it
 * gives no `sources`, from which `FolderSite` might conclude that they leave it out.
 */
export async function open(project: Project): Promise<Host> {
  const config = await findPagesJob(project);
  const file = project.inFolder('_redirects');
  const redirects = new GitLabRedirects(file);
  return {
    name: 'GitLab Pages',
    config,
    read: file === undefined ? [] : [file],
    ignored: redirects.ignored,
    answer(request, files) {
      const own = lookUp(request.path, request, files);
      const found = own ? undefined : redirects.find(request);
      if (!found) return own ?? NOT_FOUND;
      const { to, status, rule } = found;
      if (status !== 200) return { status, location: to, rule };
      const path = pathOf(to);
      const inFolder = path.startsWith(files.root) ? path : files.root + path.slice(1);
      return { ...(lookUp(inFolder, request, files) ?? NOT_FOUND), rule };
    },
  };
}

/** A directory `a` hides `a.html`. The redirect that adds a slash goes by the requested URL, even after a rewrite. */
function lookUp(wanted: string, { path, query }: HostRequest, files: Files): StaticAnswer | undefined {
  const bare = wanted.replace(/\/$/, '');
  if (files.list(wanted) === undefined)
    return answerWithFile(files.find(wanted) ?? (wanted.endsWith('.html') ? undefined : files.find(`${bare}.html`)));
  if (path.endsWith('/')) return answerWithFile(files.find(`${bare}/index.html`));
  return { status: 302, location: `${path}/${query}` };
}
