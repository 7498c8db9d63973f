import { isLive } from '../../model/page.js';
import { createCheck } from '../check.js';
import type { CheckExample } from '../example.js';
import { audited, canonical, html } from './page-example.js';

const rendered = (head: string): CheckExample => audited({ 'boots.html': html(head) }, undefined, { render: true });

export const pageRenderMismatch = createCheck({
  id: 'page/render-mismatch',
  title: 'Scripts change what the HTML told search engines',
  severity: 'warning',
  requiredBy: 'google',
  source: 'scripts',
  why: 'Google reads the HTML first and the rendered page later, and may act on either. If the HTML says noindex, Google may never run the scripts, so removing it by a script does not help.',
  remedy: 'Send the right value in the HTML, or leave it out there and let the script add it.',
  needs: ['pages', 'rendered'],
  failing: rendered(`${canonical('')}<script>document.querySelector('link').href = location.href</script>`),
  passing: rendered(`${canonical('boots.html')}<script>document.title = 'Boots'</script>`),
  page(page, report) {
    if (!isLive(page)) return;
    for (const { what, before, after } of page.rendered?.changes ?? []) {
      const change =
        after === undefined ? `remove the ${what} ${before}` : `change the ${what} from ${before} to ${after}`;
      report({
        message: `Scripts ${change}${what === 'noindex' ? ', which Google obeys all the same' : ''}`,
        reason: `have their ${what} ${after === undefined ? 'removed' : 'changed'} by a script`,
        subject: what,
      });
    }
  },
});
