import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { packagePath } from '../../model/package-path.js';
import type { Result } from '../../model/result.js';
import type { RunDetails } from '../../results/details.js';
import { CauseWording } from '../causes.js';
import type { Display } from '../format.js';
import { Markup, markup } from '../markup.js';
import { breakdownSection } from './breakdown.js';
import { changesSection } from './changes.js';
import { chartsSection } from './charts.js';
import type { Context } from './context.js';
import { coverageSection } from './coverage.js';
import { Lists } from './data/lists.js';
import { pack, type Room } from './data/pack.js';
import { RowFilter } from './data/selection.js';
import { findingsSection } from './findings.js';
import { googleSection } from './google.js';
import { historySection } from './history.js';
import { hreflangSection } from './hreflang-matrix.js';
import { KINDS, masthead, overview, siteTitle } from './overview.js';
import { type Section, short } from './parts.js';
import { sitemapsSection } from './sitemap-tree.js';
import { STYLE } from './style.js';
import { toolbar } from './toolbar.js';
import { FIRST_PAGES } from './views/page-table.js';
import { priorities } from './views/priorities.js';
import { pageRows } from './views/search-results.js';

/** One file that loads nothing. It reads without its script, which adds search, filters and the rest of each list. */
export function render(result: Result, _display?: Display, details?: RunDetails, room?: Room): string {
  const wording = new CauseWording(result);
  const lists = new Lists(result, wording, details);
  const { table, census, blocks } = pack(result, wording, lists, details, room);
  const context = { result, wording, details, lists, table, census, selection: new RowFilter(table).select({}) };
  const sections = [
    prioritiesSection(context),
    historySection(context),
    findingsSection(context),
    breakdownSection(context),
    hreflangSection(context),
    googleSection(context),
    changesSection(context),
    urlsSection(context),
    chartsSection(context),
    sitemapsSection(result, wording),
    coverageSection(result),
  ].filter((section) => section !== undefined);
  // The build bundles it from browser/main.ts.
  const script = readFileSync(packagePath('dist/report-script.js'), 'utf8');
  const scriptHash = createHash('sha256').update(script).digest('base64');

  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${scriptHash}'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<title>${KINDS[result.command]}: ${siteTitle(result)}</title>
<style>${new Markup(STYLE)}</style>
</head>
<body>
${masthead(result)}
<div id="toolbar">${toolbar(context, sections)}</div>
<main class="page">
${overview(context)}
${sections.map(sectionMarkup)}
</main>
<footer class="page">Made by <code>sitemapctl ${result.command} ${short(result.targets.join(' '))}</code></footer>
${blocks.map((block) => markup`<script type="application/gzip">${new Markup(block)}</script>\n`)}<script>${new Markup(script)}</script>
</body>
</html>
`.source;
}

function sectionMarkup({ id, title, lead, body, followsFilter }: Section): Markup {
  const scope = markup` <span class="tag filtered${followsFilter && ' narrowed'}">${followsFilter ? 'Filtered' : 'Totals are for the whole site'}</span>`;
  return markup`<section id="${id}"><div class="heading"><h2>${title}${scope}</h2><a class="to-menu" href="#toolbar">Menu ↑</a>${lead && markup`<p>${lead}</p>`}</div>${body}</section>\n`;
}

function prioritiesSection({ result, table, selection }: Context): Section | undefined {
  if (result.totals.errors + result.totals.warnings === 0) return undefined;
  const order = result.searchConsole?.clicks ? 'cost the most clicks' : 'affect the most URLs';
  return {
    id: 'priorities',
    title: 'Fix first',
    followsFilter: true,
    lead: `The causes that ${order}, errors before warnings.`,
    body: markup`<div id="priority-rows">${priorities(table, selection)}</div>`,
  };
}

function urlsSection({ result, table, selection }: Context): Section | undefined {
  if (selection.pages.length === 0) return undefined;
  const isWhole = table.lacks.urls === 0;
  const order = result.searchConsole?.clicks ? 'Those with a problem and the most clicks' : 'The worst';
  return {
    id: 'urls',
    title: isWhole ? 'Every URL' : 'The URLs in this file',
    tab: 'URLs',
    followsFilter: true,
    lead: markup`${isWhole && markup`<span class="unfiltered">All listed URLs, and any other that has a finding or was removed. </span>`}${order} come first.`,
    body: markup`<div class="card" id="page-rows">${pageRows(table, selection, FIRST_PAGES)}</div>`,
  };
}
