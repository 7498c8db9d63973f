import { SEVERITIES } from '../../model/finding.js';
import { type Content, type Markup, markup } from '../markup.js';
import type { Context } from './context.js';
import { LISTED_STATES } from './data/format.js';
import { type Section, SEVERITY_NAMES } from './parts.js';
import { STATE_NAMES } from './views/states.js';

type Choice = [value: string, label: string];

const AGES: Choice[] = [
  ['new', 'New'],
  ['persisting', 'Persisting'],
];

/** The navigation and the filters. The script adds the languages and the sitemaps, of which there may be thousands. */
export function toolbar({ result, table: { head }, census }: Context, sections: readonly Section[]): Markup {
  const states = LISTED_STATES.filter((state) => census?.site.has(state));
  const levels = SEVERITIES.filter((level) => result.findings.some(({ severity }) => severity === level));
  const stateChoices = states.map((state): Choice => [state, STATE_NAMES[state]]);
  const levelChoices = levels.map((level): Choice => [level, `${SEVERITY_NAMES[level]}s`]);
  return markup`<nav aria-label="Sections"><div class="page">${sections.map(({ id, title, tab = title }) => markup`<a href="#${id}">${tab}</a>`)}</div></nav>
<form id="filters" class="scripted" role="search" autocomplete="off"><div class="page">
<input type="search" name="query" enterkeyhint="search" placeholder="Search a URL, folder, status or cause" aria-label="Search">
${head.parts.length > 1 && select('locale', 'Country or language', 'All languages', [])}
${head.files.filter(({ isCurrent }) => isCurrent).length > 1 && select('sitemap', 'Sitemap', 'All sitemaps', [])}
${states.length > 1 && select('state', 'State of the page', 'All pages', stateChoices)}
${levels.length > 1 && select('severity', 'Level', 'All levels', levelChoices)}
${result.since && select('since', 'Age', 'New and old', AGES)}
</div></form>
<aside id="filter-note" class="filtered" aria-label="Filters that are on"><div class="page"><p><b>Filtered<span class="printed">, so this is only a part of the report</span>:</b> <output></output></p><button type="button" data-action="clear">Clear filters</button></div></aside>`;
}

function select(name: string, label: string, all: string, choices: Choice[]): Content {
  const options = choices.map(([value, text]) => markup`<option value="${value}">${text}</option>`);
  return markup`<select name="${name}" aria-label="${label}"><option value="">${all}</option>${options}</select>`;
}
