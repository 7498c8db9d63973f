import { findWorkflow, PAGES_ACTIONS } from './github-workflows.js';
import { type Host, NOT_FOUND } from './host.js';
import type { Project } from './project.js';
import { staticHost } from './static.js';

const HIDDEN = /(^|\/)[._]/;
const JEKYLL =
  'Files and folders that start with _ or . were taken as published. Without a .nojekyll file, GitHub Pages leaves them out of a site that is deployed from a branch.';

/** GitHub Pages has no rules, and looks files up as a plain static host does. */
export async function open(project: Project): Promise<Host> {
  const config = await findWorkflow(project, PAGES_ACTIONS);
  const mayRunJekyll = project.inFolder('.nojekyll') === undefined && config?.mayRunJekyll !== false;
  return {
    name: 'GitHub Pages',
    config,
    answer(request, files) {
      const path = request.path.slice(files.root.length);
      if (/(^|\/)\.git(hub)?\//.test(path)) return NOT_FOUND;
      const answer = staticHost.answer(request, files);
      return mayRunJekyll && answer.file && HIDDEN.test(path) ? { ...answer, assumed: JEKYLL } : answer;
    },
  };
}
