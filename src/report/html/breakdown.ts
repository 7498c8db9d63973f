import { counted } from '../../model/wording.js';
import { type Content, markup } from '../markup.js';
import type { Context } from './context.js';
import { type Health, healthAt } from './data/census.js';
import type { Filter } from './data/filter.js';
import { LISTED_STATES } from './data/format.js';
import { hashOf, linkedCell, longTable, type Section, short } from './parts.js';
import { stackedBar } from './views/figures.js';
import { STATE_NAMES } from './views/states.js';

const ROWS = 300;

interface Group {
  label: string;
  filter: Filter;
  health: Health;
}

/** What became of the listed URLs of each country and each sitemap. */
export function breakdownSection({ census, table: { head } }: Context): Section | undefined {
  if (!census || head.listed === 0) return undefined;
  const byPart = new Map<number, Health>();
  for (const [key, health] of census.byPartKey)
    for (const [name, count] of health) healthAt(byPart, head.partOfKey[key] ?? -1).add(name, count);
  const parts = head.parts.flatMap(({ code, label }, id) => {
    const health = byPart.get(id);
    return health ? { label, filter: { locale: code }, health } : [];
  });
  const files = head.files.flatMap(({ location, label }, id) => {
    const health = census.byFile.get(id);
    return health ? { label, filter: { sitemap: location }, health } : [];
  });
  return {
    id: 'breakdown',
    title: parts.length > 1 ? 'By country and sitemap' : 'By sitemap',
    tab: 'Breakdown',
    lead: 'The parts with the most errors come first. Each number leads to its URLs.',
    body: [
      parts.length > 1 && healthTable('Country or language', 'language', parts, census.site),
      healthTable('Sitemap', 'sitemap', files, census.site),
    ],
  };
}

function healthTable(heading: string, noun: string, groups: Group[], site: Health): Content {
  const isAudited = site.get('unchecked') !== site.get('listed');
  const states = LISTED_STATES.filter((state) => isAudited && (state !== 'unchecked' || site.has(state)));
  const faulty = ({ health }: Group): number => health.get('faulty') ?? 0;
  const rows = groups
    .sort((a, b) => faulty(b) - faulty(a))
    .slice(0, ROWS)
    .map((group) => {
      const { label, filter, health } = group;
      const cells = [
        linkedCell(health.get('listed') ?? 0, hashOf('urls', { ...filter, state: 'listed' })),
        ...states.map((state) => linkedCell(health.get(state) ?? 0, hashOf('urls', { ...filter, state }))),
        linkedCell(faulty(group), hashOf('urls', { ...filter, faulty: 'yes' })),
      ];
      return markup`<tr><th scope="row">${short(label)}${isAudited && stackedBar(health)}</th>${cells}</tr>`;
    });
  const headings = [heading, '#Listed', ...states.map((state) => `#${STATE_NAMES[state]}`), '#With errors'];
  const left = groups.length - rows.length;
  return markup`<div class="card breakdown">${longTable(headings, rows, noun)}${
    left > 0 &&
    markup`<p class="more">Not shown: ${counted(left, noun)} with fewer errors. The filter has them all.</p>`
  }</div>`;
}
