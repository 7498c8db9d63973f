import { sum } from '../model/counter.js';
import type { Submission } from '../model/submission.js';
import { counted, formatNumber } from '../model/wording.js';
import { printable } from './terminal.js';

const SIGNS = { added: '+', removed: '-', modified: '~' } as const;

export function renderSubmission(submission: Submission): string {
  const { added, modified, removed, examples, batches, unsent, dryRun, endpoint } = submission;
  const total = added + modified + removed;
  if (total === 0) return 'No URL was added, modified or removed, so there is nothing to send.\n';

  const done = batches.filter(({ outcome }) => outcome === 'accepted' || outcome === 'planned');
  const sent = `${formatNumber(sum(done, ({ urls }) => urls))} of ${counted(total, 'URL')}`;
  const kinds = `${formatNumber(added)} added, ${formatNumber(modified)} modified, ${formatNumber(removed)} removed`;
  const lines = [
    ...examples.map(({ change, url }) => `${SIGNS[change]} ${url}`),
    ...(total > examples.length ? [`  … and ${formatNumber(total - examples.length)} more`] : []),
    '',
    ...batches.map(({ host, urls, status, explanation }) =>
      [`${host}, ${counted(urls, 'URL')}:`, status, explanation ?? 'would go in one request.']
        .filter(Boolean)
        .join(' '),
    ),
    ...unsent.map(({ reason, count }) => `Left out, as ${reason}: ${counted(count, 'URL')}.`),
    dryRun ? `Dry run: ${sent} would be sent to ${endpoint} (${kinds}).` : `${endpoint} accepted ${sent} (${kinds}).`,
  ];
  return `${lines.map(printable).join('\n')}\n`;
}
