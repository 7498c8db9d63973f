import { counted, formatNumber } from '../../model/wording.js';
import type { RunFileFormat } from '../format.js';
import { readOldUrls } from '../redirects.js';
import { buildRules, type RuleInput } from './build-rules.js';
import { chooseRuleHost, type RuleHost } from './choose-host.js';
import { OPENING } from './host-files.js';
import { apache } from './hosts/apache.js';
import { firebase } from './hosts/firebase.js';
import { nginx } from './hosts/nginx.js';
import { cloudflare, netlify, shared } from './hosts/redirects-file.js';
import { vercel } from './hosts/vercel.js';
import { type Dialect, hostOf } from './rule.js';

export const DIALECTS: Record<RuleHost, Dialect> = { netlify, cloudflare, shared, vercel, firebase, apache, nginx };

const DOMAINS_NAMED = 5;

export const lines: RunFileFormat['lines'] = function* (run, settings) {
  const { result, hosting, remark } = settings;
  const { host } = result.oldUrls ?? {};
  const chosen = host && chooseRuleHost(hosting ? [hosting] : host.hostings);
  // Any other run without a host was refused at its start. Failing now would cost the reports that tell what went wrong.
  if (!chosen) {
    remark(
      `No redirect rules were written: ${host ? 'nothing shows the host (--hosting)' : 'the run judged no old URLs'}.`,
    );
    return;
  }
  const [oldUrls, dialect] = [readOldUrls(run, settings), DIALECTS[chosen]];
  const { database } = run;
  const others = database.all<{ url: string }>(
    'SELECT url FROM run.files WHERE url NOTNULL UNION SELECT final_url FROM run.answers WHERE final_url NOTNULL',
  );
  const input: RuleInput = {
    oldUrls,
    siteUrls: result.sites.map(({ baseUrl }) => baseUrl),
    *listed() {
      for (const { href } of database.each<{ href: string }>('SELECT id, href FROM run.listings')) yield href;
    },
    otherPages: others.map(({ url }) => url),
    host,
  };
  const { text, remarks } = writeRules(input, dialect);
  for (const line of text) yield `${line}\n`;
  remarks.forEach(remark);
};

/** `remarks` are what the user must know even without reading the rules. */
export function writeRules(input: RuleInput, dialect: Dialect): { text: string[]; remarks: string[] } {
  const rules = buildRules(input, dialect);
  const count = rules.exact.length + rules.patterns.length;
  const own = new Set(input.siteUrls.map((url) => new URL(url).host));
  const domains = [...new Set(rules.moves.map(({ from }) => hostOf(from.origin)))].filter((host) => !own.has(host));
  const opening = [
    `${OPENING} ${dialect.name}: ${counted(count, 'rule')} for ${counted(rules.moves.length, 'old URL')}.`,
    ...dialect.placement,
  ];
  const cautions = rules.leftOut.describe(dialect);
  if (domains.length > 0) {
    const named = domains.slice(0, DOMAINS_NAMED).join(', ') + (domains.length > DOMAINS_NAMED ? ' and more' : '');
    opening.push(`The rules for ${named} work only where the requests for that domain arrive.`);
  }
  const { many } = dialect;
  if (many && count > many.lines) cautions.push(`These are more than ${formatNumber(many.lines)} rules. ${many.price}`);
  return {
    text: dialect.assemble(rules, [...opening, ...cautions]),
    remarks: dialect.isJson ? [opening.join(' '), ...cautions] : cautions,
  };
}
