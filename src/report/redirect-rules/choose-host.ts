import { UsageError } from '../../model/errors.js';
import type { Hosting } from '../../model/hosting.js';

const RULE_HOSTS = ['netlify', 'cloudflare', 'vercel', 'firebase', 'apache', 'nginx'] as const;

/** `shared` is a `_redirects` file that may be Netlify's or Cloudflare's. */
export type RuleHost = (typeof RULE_HOSTS)[number] | 'shared';

/** The rules to write where the signs fit two hosts. Apache wins over nginx, which often only passes requests on. */
const OF_SEVERAL: Partial<Record<string, RuleHost>> = {
  'cloudflare netlify': 'shared',
  'apache nginx': 'apache',
  'nginx static': 'nginx',
};

/** Undefined unless `hostings` settle which rules to write. */
export function chooseRuleHost(hostings: readonly Hosting[]): RuleHost | undefined {
  const all = hostings.toSorted().join(' ');
  return RULE_HOSTS.find((host) => host === all) ?? OF_SEVERAL[all];
}

export function refuseUnknownHost(hostings: readonly Hosting[]): void {
  if (chooseRuleHost(hostings)) return;
  const all = hostings.join(' ');
  const problem =
    all === '' || all === 'static'
      ? 'nothing shows which host serves the site'
      : hostings.length > 1
        ? `the signs point to ${hostings.join(' and ')}`
        : `it writes none for ${all}`;
  throw new UsageError(
    `--format redirect-rules writes the rules of one host, and ${problem}. Name one of ${RULE_HOSTS.join(', ')} with --hosting, or use --format redirects for a table.`,
  );
}
