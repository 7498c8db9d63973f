import { type HostAnswer, lastOfEach, runBy, type StaticAnswer } from '../host.js';
import { isScript } from '../server-side.js';
import { escapeByte, unescapePath } from './bytes.js';
import { findScript, findType } from './content.js';
import { applyHeaderRules } from './headers.js';
import type { Htaccess } from './htaccess.js';
import { type Lookup, lookUp, MOST_NESTED } from './lookup.js';
import { leaveOpen, Unjudged } from './unknowns.js';
import { type Exchange, isUrl, type Stop, withQuery } from './visit.js';

/**
 * An `ErrorDocument` script with such a name only shows the error. Any other may be a router that sets another status.
 */
const ERROR_PAGE = /\b4\d\d\b|error|not.?found/i;

type Open = (file: string) => Htaccess;

/** Apache's answer to a request: through its rewrites to a file, or to an error and its `ErrorDocument`. */
export function serve(exchange: Exchange, open: Open): HostAnswer {
  const { path, query } = exchange.request;
  const start = { exchange, query: query.slice(1) || undefined, env: new Map<string, string>(), isSubrequest: false };
  const found = followRewrites(lookUp(path, start, open), open, '200');
  const { stop, file, visit, scope } = found;
  if (stop) return toAnswer(applyErrorDocument(found, stop, open));
  const headers = lastOfEach([...findType(scope.settings, visit), ...applyHeaderRules(scope.headers, visit)]);
  return { status: 200, file, headers, ...(visit.rule !== undefined && { rule: visit.rule }) };
}

/** Looks each rewritten path up anew, until no rule changes it. The result is a file to send, or has a `stop`. */
function followRewrites(first: Lookup, open: Open, status: string): Lookup {
  let found = first;
  for (let count = 0; !found.stop && found.visit.rewrittenTo !== undefined; count++) {
    const { visit } = found;
    if (count === MOST_NESTED)
      return { ...found, stop: { status: 500, rule: `${visit.rule ?? ''}, which rewrites without end` } };
    found = startOver(withQuery(found.visit.rewrittenTo, visit.query), found, status, open);
  }
  return found.stop ? found : { ...found, stop: findObstacle(found) };
}

/** An internal redirect. Variables stay, with `REDIRECT_` before their names. */
function startOver(target: string, { visit, scope }: Lookup, status: string, open: Open): Lookup {
  const env = new Map([...visit.env].map(([name, value]) => [`REDIRECT_${name}`, value]));
  env.set('REDIRECT_STATUS', status).set('REDIRECT_URL', visit.uri);
  const [path = '', query] = target.replace(/#.*/s, '').split(/\?(.*)/s);
  const { exchange, rule } = visit;
  return lookUp(path, { exchange, query, env, isSubrequest: false, rule, checked: scope }, open);
}

/** What keeps Apache from sending the file as it is. Throws if something else would make the page. */
function findObstacle({ file, isDirectory, visit, scope: { settings } }: Lookup): Stop | undefined {
  const { rule } = visit;
  if (isDirectory) {
    const listing = settings['option indexes'];
    if (listing?.value) throw new Unjudged({ unchecked: `the server lists the directory's files (${listing.rule})` });
    return { status: 403, rule: 'a directory without an index page' };
  }
  if (file === undefined) {
    const { mendsSpelling } = settings;
    if (mendsSpelling?.value) leaveOpen(`${mendsSpelling.rule} lets the server look for a similar name`);
    return { status: 404, rule };
  }
  const script = findScript(file, settings, visit);
  if (script !== undefined) throw new Unjudged(runBy(rule === undefined ? script : `${script} (${rule})`));
  return visit.pathInfo === '' || settings.acceptsPathInfo ? undefined : { status: 404, rule };
}

function applyErrorDocument(found: Lookup, stop: Stop, open: Open): Stop {
  const { scope, visit } = found;
  const document = scope.settings[`error ${stop.status}`];
  if (!document || document.value.includes(' ') || scope.settings.refusal !== undefined) return stop;
  const { value, rule } = document;
  if (isUrl(value)) return stop.status === 401 ? stop : { status: 302, location: value, rule };
  if (!value.startsWith('/') || !visit.exchange.folder.covers(unescapePath(value))) return stop;
  if (isScript(value) && ERROR_PAGE.test(value)) return stop;
  // The error page is requested like any other, so a rule can redirect it, and a script can give it another status.
  const status = String(stop.status);
  const page = followRewrites(startOver(value, { ...found, visit: { ...visit, rule } }, status, open), open, status);
  return page.stop?.isByRewrite ? page.stop : stop;
}

function toAnswer({ status, location, rule }: Stop): StaticAnswer {
  if (status < 300) leaveOpen(`${rule ?? 'a rule'} answers ${status} with a page of the server's own`);
  return {
    status,
    ...(location !== undefined && { location: location.replace(/[\x80-\xff]/g, escapeByte) }),
    ...(rule !== undefined && { rule }),
  };
}
