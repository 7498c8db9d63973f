import type { OldUrl } from '../../../model/old-url.js';
import { formatNumber } from '../../../model/wording.js';
import { type Content, type Markup, markup } from '../../markup.js';
import { link, readable, table } from '../parts.js';

interface Column {
  heading: string;
  field: keyof OldUrl;
}

const COLUMNS: Column[] = [
  { heading: '#Status', field: 'status' },
  { heading: '#Hops', field: 'hops' },
  { heading: '#Clicks', field: 'clicks' },
  { heading: 'Ends at', field: 'finalUrl' },
  { heading: 'Planned', field: 'expectedUrl' },
  { heading: 'Suggested', field: 'suggestedUrl' },
];

/** A column is left out when it has nothing to say of these URLs. */
export function oldUrlTable(label: string, urls: readonly OldUrl[], origin: string | undefined): Markup {
  const columns = COLUMNS.filter(({ field }) => urls.some((old) => old[field] && old[field] !== old.url));
  const address = (url: string): Markup => link(url, readable(origin, url));
  const cell = (old: OldUrl, { heading, field }: Column): Content => {
    const value = old[field];
    if (heading.startsWith('#'))
      return markup`<td class="number">${typeof value === 'number' ? formatNumber(value) : '–'}</td>`;
    const confidence =
      field === 'suggestedUrl' && old.confidence && markup` <span class="tag">${old.confidence} confidence</span>`;
    return markup`<td class="wide">${typeof value === 'string' ? address(value) : '–'}${confidence}</td>`;
  };
  const rows = urls.map(
    (old) => markup`<tr><th scope="row">${address(old.url)}</th>${columns.map((column) => cell(old, column))}</tr>`,
  );
  return markup`<div class="old-urls">${table(label, ['Old URL', ...columns.map(({ heading }) => heading)], rows)}</div>`;
}
