import { posix } from 'node:path';
import { checkAccess } from './access.js';
import { escapePath, unescapePath } from './bytes.js';
import { findSetting } from './content.js';
import type { Htaccess } from './htaccess.js';
import { findVariant } from './multiviews.js';
import { redirect } from './redirects.js';
import { rewrite } from './rewrite.js';
import type { Scope } from './scope.js';
import { leaveOpen } from './unknowns.js';
import { DOCUMENT_ROOT, isRedirect, type Stop, type Visit, withQuery } from './visit.js';
import { type Resource, walk } from './walk.js';

/** Apache's `LimitInternalRecursion`, for rewrites and for subrequests alike. */
export const MOST_NESTED = 10;

/** How a visit ends. With `stop`, there is nothing to serve. */
export interface Lookup extends Resource {
  visit: Visit;
  stop?: Stop;
}

interface Start extends Pick<Visit, 'exchange' | 'query' | 'env' | 'isSubrequest' | 'rule'> {
  /** The rules of the visit that led here. Apache does not check access twice under the same ones. */
  checked?: Scope;
}

/** A subrequest for a path, which may be relative. `by` is the rule that asks for it. */
type TryPath = (path: string, by?: string) => Lookup;

/** Takes an escaped path through Apache's steps, in their order, up to the point where it would send something. */
export function lookUp(path: string, start: Start, open: (file: string) => Htaccess, depth = 0): Lookup {
  const { exchange, query, env, isSubrequest, rule } = start;
  const uri = posix.normalize(unescapePath(path));
  if (!exchange.folder.covers(uri)) leaveOpen(`${rule ?? 'a rule'} leads to ${path}, which is outside the folder`);
  const visit: Visit = { exchange, query, env, isSubrequest, rule, uri, filename: '', pathInfo: '' };
  const { scope, isDirectory, file } = walk(visit, open);
  let found: Lookup = { scope, isDirectory, file, visit };
  const refusal = depth > MOST_NESTED ? { status: 500, rule } : (checkPath(path, rule) ?? admit(found, start.checked));
  if (refusal) return { ...found, stop: refusal };

  const tryPath: TryPath = (other, by = found.visit.rule) => {
    const from = found.visit;
    const [name = '', query = from.query] = other.split(/\?(.*)/s);
    const whole = name.startsWith('/') ? name : escapePath(from.uri.replace(/[^/]*$/, '')) + name;
    const next = { exchange, query, env: new Map(from.env), isSubrequest: true, rule: by, checked: found.scope };
    return lookUp(whole, next, open, depth + 1);
  };
  const multiViews = scope.settings['option multiviews'];
  const variant = multiViews?.value && !isDirectory && !file && findVariant(visit, multiViews.rule);
  if (variant) {
    const tried = tryPath(escapePath(variant));
    if (tried.stop) return { ...found, stop: { status: 404, rule: tried.stop.rule } };
    // The request goes on as one for that file.
    found = tried;
    found.visit.isSubrequest = isSubrequest;
  }

  const stop = rewriteIfOn(found.scope, found.visit) ?? redirect(found.scope.redirects, found.visit);
  if (stop) return { ...found, stop };
  for (const setVariables of found.scope.lateEnv) setVariables(found.visit);
  if (found.isDirectory) return findIndex(found, tryPath);
  return found.file === undefined && found.visit.rewrittenTo === undefined ? findFallback(found, tryPath) : found;
}

function checkPath(path: string, rule: string | undefined): Stop | undefined {
  const isAboveTop = path.includes('..') && posix.normalize(`.${path}`).startsWith('../');
  if (isAboveTop || /%(?![\da-f]{2})/i.test(path)) return { status: 400, rule };
  return /%(2f|00)/i.test(path) ? { status: 404, rule: rule ?? 'Apache refuses %2F and %00 in a path' } : undefined;
}

/**
 * Apache's steps before any rewrite: errors in the file, `SetEnvIf`, and access rules. Undefined if the visit may go
 * on.
 */
function admit({ scope, visit }: Lookup, checked: Scope | undefined): Stop | undefined {
  const { settings } = scope;
  if (settings.refusal !== undefined) return { status: 500, rule: settings.refusal };
  if (settings.notUnderstood !== undefined) leaveOpen(settings.notUnderstood);
  if (!visit.isSubrequest) for (const setVariables of scope.earlyEnv) setVariables(visit);
  if (/\/\.ht[^/]*$/.test(visit.filename)) return { status: 403, rule: 'Apache hides .ht files' };
  return scope === checked ? undefined : checkAccess(settings, visit);
}

function rewriteIfOn({ rewriting, settings }: Scope, visit: Visit): Stop | undefined {
  if (!rewriting?.isOn || visit.exchange.isRewritingOver) return undefined;
  // Apache skips a directory's own rules for its URL without the closing slash, and redirects that first.
  if (`${visit.filename}/` === DOCUMENT_ROOT + rewriting.directory && !rewriting.options?.includes('allownoslash'))
    return undefined;
  const [links, ownLinks] = [settings['option followsymlinks'], settings['option symlinksifownermatch']];
  if (links?.value !== false || ownLinks?.value) return rewrite(rewriting, visit);
  if (!ownLinks)
    leaveOpen(`${links.rule} turns off FollowSymLinks, and the server's config decides if rules still run`);
  return { status: 403, rule: `${links.rule}, which turns off the FollowSymLinks that RewriteEngine needs` };
}

function findIndex(found: Lookup, tryPath: TryPath): Lookup {
  const { visit } = found;
  const { addsSlash = true, index, indexRedirect } = found.scope.settings;
  const { origin } = visit.exchange.request;
  if (!visit.uri.endsWith('/')) {
    const location = withQuery(`${origin}${escapePath(visit.uri)}/`, visit.query);
    // The slash is added to the path that was asked for, whatever a rule has just made of it.
    const rule = visit.rewrittenTo === undefined ? visit.rule : undefined;
    return addsSlash ? { ...found, stop: { status: 301, location, rule } } : found;
  }
  if (visit.rewrittenTo !== undefined) return found;
  let failure: Stop | undefined;
  for (const [at, name] of index?.value.entries() ?? []) {
    // An index that is named from the top of the site is a fallback for every directory.
    const tried = tryPath(name, name.startsWith('/') ? index?.rule : undefined);
    const { stop } = tried;
    if (!stop && tried.file !== undefined) {
      if (indexRedirect?.value === undefined) return tried;
      const location = origin + escapePath(tried.visit.uri);
      return { ...found, stop: { status: indexRedirect.value, location, rule: indexRedirect.rule } };
    }
    const isLast = at + 1 === index?.value.length;
    if (stop && (isRedirect(stop.status) || (stop.status === 401 && isLast))) return { ...found, stop };
    if (stop && stop.status !== 404) failure = stop;
  }
  return { ...found, stop: failure };
}

function findFallback(found: Lookup, tryPath: TryPath): Lookup {
  const { fallback } = found.scope.settings;
  if (fallback?.value === undefined || findSetting('handler', found.scope.settings, found.visit)) return found;
  const tried = tryPath(fallback.value, fallback.rule);
  if (!tried.stop && tried.file !== undefined) return tried;
  return { ...found, stop: tried.stop ?? { status: 404, rule: fallback.rule } };
}
