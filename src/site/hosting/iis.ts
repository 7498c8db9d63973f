import { answerWithFile, type Host, leftOpenBy, NOT_FOUND } from './host.js';
import { type Project, readHostFile } from './project.js';

const INDEXES = ['default.htm', 'default.asp', 'index.htm', 'index.html', 'default.aspx'];
/** The parts of a web.config that can change what a crawler is given. */
const RULES =
  /<(rule|httpRedirect(?![^>]*enabled\s*=\s*["']false)|authorization|handlers|ipSecurity)[\s>]|name\s*=\s*["'](x-robots-tag|link)["']/i;

/** IIS heeds no letter case and adds no `.html`. Of its web.config, only the names of index pages are read: rules are just noticed. */
export function open(project: Project): Host {
  const file = project.inFolder('web.config') ?? project.inFolder('Web.config');
  const text = file && readHostFile(file).replace(/<!--[^]*?-->/g, (comment) => comment.replace(/[^\n]/g, ''));
  const rule = text ? RULES.exec(text) : null;
  const line = text?.slice(0, rule?.index).split('\n').length;
  const unread = rule && leftOpenBy(`${file ?? ''}:${line ?? 1} has rules for IIS, which cannot be read`);
  const documents = /<defaultDocument[^]*?<\/defaultDocument>/i.exec(text ?? '')?.[0] ?? '';
  const named = [...documents.matchAll(/<add\s+value\s*=\s*["']([^"']+)/gi)].map(([, name = '']) => encodeURI(name));
  const indexes = /<clear/i.test(documents) ? named : [...named, ...INDEXES];
  return {
    name: 'IIS',
    read: file === undefined ? [] : [file],
    answer({ path, query }, files) {
      if (unread) return unread;
      const findIndex = (directory: string): string | undefined =>
        indexes.map((name) => files.findInAnyCase(directory + name)).find(Boolean);
      if (path.endsWith('/')) return answerWithFile(findIndex(path)) ?? NOT_FOUND;
      const slashed = findIndex(`${path}/`) ? { status: 301, location: `${path}/${query}` } : NOT_FOUND;
      return answerWithFile(files.findInAnyCase(path)) ?? slashed;
    },
  };
}
