import { join, parse } from 'node:path';
import { unescape } from 'node:querystring';
import { braceExpand } from 'minimatch';
import { UsageError } from '../model/errors.js';
import type { Address } from '../model/url.js';
import { quote } from '../model/wording.js';
import { isFile } from './discovery/folder-files.js';

/** What site builders call the file that stands for its folder. */
const INDEX_NAMES = ['index', '_index', 'README'];

/** Gives the function that finds a URL's source file by the `sources` option. The longest pattern is tried first. */
export function sourceFinder(sources: Record<string, string>): (address: Address) => string | undefined {
  const rules = Object.entries(sources)
    .map(([pattern, template]) => ({ ...parsePattern(pattern), templates: expand(template) }))
    .sort((a, b) => b.start.length - a.start.length);
  return ({ origin, path }) => {
    const stem = stemOf(unescape(path));
    for (const { start, isWhole, isOpen, templates } of rules) {
      const subject = isWhole ? origin + stem : stem;
      if (isOpen ? !`${subject}/`.startsWith(start) : subject !== start) continue;
      const rest = subject.slice(start.length);
      const file = templates.flatMap((template) => candidates(template, rest)).find(isFile);
      if (file !== undefined) return file;
    }
    return undefined;
  };
}

function parsePattern(pattern: string): { start: string; isWhole: boolean; isOpen: boolean } {
  const isWhole = /^https?:\/\//.test(pattern);
  const [, fixed, star] =
    /^([^*]*)(\*\*?\/?)?$/.exec(isWhole || pattern.startsWith('/') ? pattern : `/${pattern}`) ?? [];
  if (fixed === undefined)
    throw new UsageError(`The source pattern ${quote(pattern)} may have a * only at its end, as in "/blog/*".`);
  return { start: star ? unescape(fixed) : stemOf(unescape(fixed)), isWhole, isOpen: star !== undefined };
}

/** `*` spans folders already, so a habitual globstar before it adds nothing. */
function expand(template: string): string[] {
  return braceExpand(template.replaceAll('\\', '/').replace(/\*\*(\/\*)?/, '*'));
}

/** `/a/`, `/a`, `/a.html` and `/a/index.html` are one page to a source file. The home page is empty. */
function stemOf(path: string): string {
  return path.replace(/(\/index)?\.html?$|\/$/, '');
}

function candidates(template: string, rest: string): string[] {
  const file = template.split('*').join(rest);
  const { dir, ext, name } = parse(template);
  if (name !== '*') return [file];
  return [file, ...INDEX_NAMES.map((index) => join(dir, rest, index + ext))];
}
