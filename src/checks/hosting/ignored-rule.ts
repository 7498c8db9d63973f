import { createCheck } from '../check.js';
import type { CheckExample } from '../example.js';
import { audited, canonical, html } from '../page/page-example.js';

const onNetlify = (rule: string): CheckExample =>
  audited({ 'boots.html': html(canonical('boots.html')), _redirects: `${rule}\n` }, undefined, { hosting: 'netlify' });

export const hostingIgnoredRule = createCheck({
  id: 'hosting/ignored-rule',
  title: 'The host ignores a rule',
  severity: 'warning',
  requiredBy: 'house',
  why: 'A host skips any line of _redirects or _headers that it cannot read or that is over its limits, and the deploy still succeeds. The redirect or header that was meant never happens.',
  remedy: "Write the rule in the host's syntax, or remove it.",
  needs: ['pages'],
  failing: onNetlify('/shoes boots.html 301'),
  passing: onNetlify('/shoes /boots.html 301'),
});
