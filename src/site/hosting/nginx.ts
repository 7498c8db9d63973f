import { dirname, resolve } from 'node:path';
import { unescape } from 'node:querystring';
import { memoize } from '../../model/memoize.js';
import {
  answerWithFile,
  type Files,
  type Host,
  type HostAnswer,
  type HostRequest,
  isSameAnswer,
  leftOpenBy,
  NOT_FOUND,
} from './host.js';
import { type Directive, named, readNginxConfig } from './nginx-config.js';
import { OpeningRedirects } from './nginx-redirects.js';
import { findOwnRule, hasUnreadPattern, locationsFor, serversFor } from './nginx-scope.js';
import type { Project } from './project.js';

const START = '(--start can run nginx itself)';
const NO_INDEX = 'nginx refuses a directory that has no index file';
/** nginx answers 500 when a request is handed on more often than this. */
const MAX_INTERNAL_REDIRECTS = 10;

/** A request on its way through one server. */
interface Handling {
  request: HostRequest;
  files: Files;
  http: Directive[];
  server: Directive[];
  redirects: number;
}

/**
 * nginx with a `root`, its `index`, a plain `try_files` and `OpeningRedirects`. A URL that any other directive could
 * change goes unchecked.
 */
export function open(project: Project): Host {
  const { files: read, servers, broken } = readNginxConfig(project);
  const serversAt = memoize((origin) =>
    serversFor(servers, origin).map((one) => ({ ...one, redirects: new OpeningRedirects(one.server.block) })),
  );
  const naming = servers.find(({ file, http, server }) => {
    const root = mainRoot(http, server.block);
    return root !== undefined && resolve(dirname(file), root) === resolve(project.folder);
  });
  const file = naming?.file ?? read[0];
  return {
    name: 'nginx',
    config: file === undefined ? undefined : { file, namesFolder: naming !== undefined },
    read,
    answer(request, files) {
      if (broken !== undefined) return leftOpenBy(`${broken} cannot be read as an nginx config ${START}`);
      const ask = (http: Directive[], server: Directive[]): HostAnswer =>
        handle(request.path.replace(/\/{2,}/g, '/'), { request, files, http, server, redirects: 0 });
      const chosen = serversAt(request.origin);
      const [first = ask([], []), ...others] = chosen.map(
        ({ http, redirects }) => redirects.answer(request) ?? ask(http, redirects.rest),
      );
      if (others.every((other) => isSameAnswer(other, first))) return first;
      return leftOpenBy(
        `the servers at ${chosen.map(({ server }) => server.place).join(' and ')} differ on it ${START}`,
      );
    },
  };
}

function leftOpenAt({ place, name }: Directive): HostAnswer {
  return leftOpenBy(`${place} has "${name}", which is not applied to a folder ${START}`);
}

/** The directives of a name in the innermost block that has any. */
function inherited(blocks: readonly Directive[][], name: string): Directive[] {
  return blocks.map((block) => named(block, name)).findLast((found) => found.length > 0) ?? [];
}

/** The `root` that applies to the home page. The built folder is taken to be that directory. */
function mainRoot(http: Directive[], server: Directive[], top = '/'): string | undefined {
  const blocks = [http, server, ...locationsFor(server, top).map(({ block }) => block)];
  return inherited(blocks, 'root')[0]?.args[0];
}

/** `path` is escaped, as `Files` takes it. */
function handle(path: string, handling: Handling): HostAnswer {
  const { request, files, http, server } = handling;
  const locations = locationsFor(server, unescape(path));
  const blocks = [http, server, ...locations.map(({ block }) => block)];
  const [root] = inherited(blocks, 'root');
  const isElsewhere = root && resolve(root.args[0] ?? '') !== resolve(mainRoot(http, server, files.root) ?? '');
  const unread =
    findOwnRule(blocks, unescape(path), request) ??
    locations.find(hasUnreadPattern) ??
    (isElsewhere ? root : undefined);
  if (unread) return leftOpenAt(unread);

  const [tryFiles] = named(blocks.at(-1) ?? [], 'try_files');
  const answer = tryFiles ? applyTryFiles(tryFiles, path, blocks, handling) : serve(path, blocks, handling);
  if ('unchecked' in answer) return answer;
  // An error page keeps the status, unless it sets another or is somewhere else.
  const errorPage = inherited(blocks, 'error_page').find(
    ({ args }) => args.includes(String(answer.status)) && args.some((arg) => /^(=|@|\$|https?:)/.test(arg)),
  );
  return errorPage ? leftOpenAt(errorPage) : answer;
}

function handOn(path: string, handling: Handling): HostAnswer {
  const redirects = handling.redirects + 1;
  return redirects > MAX_INTERNAL_REDIRECTS ? { status: 500 } : handle(path, { ...handling, redirects });
}

function applyTryFiles(directive: Directive, path: string, blocks: Directive[][], handling: Handling): HostAnswer {
  const { args, place } = directive;
  for (const [at, arg] of args.entries()) {
    const isLast = at === args.length - 1;
    if (isLast && /^=\d+$/.test(arg)) return arg === '=404' ? NOT_FOUND : { status: Number(arg.slice(1)), rule: place };
    const pieces = (isLast ? arg.replace(/(\?|\$is_args).*/, '') : arg).split(/\$uri\b|\$\{uri}/);
    const tried = pieces.map(encodeURI).join(path);
    if (pieces.some((piece) => piece.includes('$')) || !tried.startsWith('/')) break;
    const isDirectory = arg.endsWith('/');
    if (!isLast && (isDirectory ? handling.files.list(tried) : handling.files.find(tried)) === undefined) continue;
    const answer = isLast ? handOn(tried, handling) : serve(isDirectory ? tried.slice(0, -1) : tried, blocks, handling);
    // Finding the URL's own file by `$uri` is not worth naming as a rule.
    return 'unchecked' in answer || (pieces.length > 1 && !isLast) ? answer : { ...answer, rule: place };
  }
  return leftOpenAt(directive);
}

function serve(path: string, blocks: Directive[][], handling: Handling): HostAnswer {
  const { files, request } = handling;
  if (files.list(path) === undefined) return answerWithFile(files.find(path)) ?? NOT_FOUND;
  if (!path.endsWith('/')) return { status: 301, location: `${path}/${request.query}` };
  const indexes = inherited(blocks, 'index');
  const unread = indexes.find(({ args }) => args.some((arg) => /^\/|\$/.test(arg)));
  if (unread) return leftOpenAt(unread);
  const names = indexes.length > 0 ? indexes.flatMap(({ args }) => args) : ['index.html'];
  const index = names.map((name) => path + encodeURI(name)).find((one) => files.find(one));
  if (index !== undefined) return handOn(index, handling);
  const [listing] = inherited(blocks, 'autoindex');
  return listing?.args[0] === 'on' ? leftOpenAt(listing) : { status: 403, rule: NO_INDEX };
}
