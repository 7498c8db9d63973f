import type { Example } from '../../model/finding.js';
import { capitalize, clip } from '../../model/wording.js';
import { describeFiles } from '../causes.js';
import { describeEstimate, describeInFull, findCheck, formatPosition, listRemedies, REQUIRED_BY } from '../findings.js';
import { type Content, type Markup, markup } from '../markup.js';
import { splitExcerpt } from '../text-excerpt.js';
import { type Context, listBlock } from './context.js';
import type { ListedFinding } from './data/lists.js';
import { badge, link, type Section, short } from './parts.js';
import { shareCell } from './views/list.js';

const REMEDY_LENGTH = 1000;

export function findingsSection(context: Context): Section {
  const { findings } = context.lists;
  const section = { id: 'findings', title: 'Findings', followsFilter: true };
  if (findings.length === 0) {
    return { ...section, body: markup`<p class="card padded">The checks that ran found nothing to report.</p>` };
  }
  return {
    ...section,
    lead: markup`Each kind of problem, with its causes and their URLs. <button type="button" class="scripted plain" data-action="expand">Expand all</button>`,
    body: markup`${findings.map((finding, at) => findingCard(context, finding, at))}<p id="no-finding" class="card padded" hidden>No finding matches the filter.</p>`,
  };
}

function findingCard(context: Context, listed: ListedFinding, at: number): Markup {
  const { result, wording, table } = context;
  const { finding, causes } = listed;
  const { title, why, requiredBy, link: source, remedy: usual } = findCheck(result, finding);
  const remedies = listRemedies(result, finding);
  const facts = [
    ['Estimate', describeEstimate(finding)],
    ['Sitemaps', !table.head.hasPageTable && describeFiles(finding, 5)],
  ].map(
    ([label, fact]) => fact && markup`<p class="fact unfiltered"><b>${label}:</b> ${short(wording.shorten(fact))}</p>`,
  );
  const blocks = causes.map(({ id, cause }, nth) => {
    const example = cause?.example ?? (causes.length === 1 ? finding.examples[0] : undefined);
    const settings = table.head.lists[id]?.fixes?.map(({ text }) => text);
    const own = settings ?? [cause?.example.remedy ?? usual];
    const isRepeated = remedies.length === 1 && own[0] === remedies[0];
    // The first cause stands right under the advice. The last list mixes causes, so only a common remedy fits it.
    const needsRemedy = isRepeated ? nth > 0 : cause !== undefined;
    const toFix = (needsRemedy ? own : []).map(
      (remedy) =>
        markup`<p class="fact to-fix${isRepeated && ' repeated'}"><b>To fix:</b> ${clip(remedy, REMEDY_LENGTH)}</p>`,
    );
    return listBlock(context, id, {
      open: nth === 0,
      isOnly: cause?.count === finding.count,
      before: [toFix, excerptOf(context, example)],
      after: table.head.lists.map(({ parent }, effect) => parent === id && listBlock(context, effect)),
    });
  });
  // The share of a finding would count its side effects too.
  const share = listed.folded === 0 ? wording.shareOf(finding) : undefined;

  return markup`<details class="card finding" id="finding-${at}"${at === 0 && markup` open`}>
<summary>${badge(finding.severity)}<span class="title"><b>${title}</b> <small><span class="unfiltered">${capitalize(describeInFull(listed))}</span><span class="filtered matching"></span> · <code>${finding.check}</code></small></span>${shareCell({ share, estimated: finding.estimate && true, severity: finding.severity })}</summary>
<div class="body"><div class="advice"><div><h3>Why it matters</h3><p>${why}</p><p><small>Source: ${link(source ?? '', REQUIRED_BY[requiredBy])}</small></p></div>
<div class="remedy"><h3>How to fix it</h3>${listed.settings.map((setting) => markup`<p><b>${setting.title}.</b></p>`)}${remedies.map((remedy) => markup`<p>${remedy}</p>`)}</div></div>
${facts}${blocks}</div></details>`;
}

/** The fault as it stands in the sitemap. */
function excerptOf({ wording }: Context, example: Example | undefined): Content {
  if (!example?.excerpt) return false;
  const [before, fault, after] = splitExcerpt(example.excerpt, 120);
  return markup`<div class="unfiltered"><p class="fact">For example, in ${short(wording.shorten(formatPosition(example)))}</p><pre>${before}<mark>${fault}</mark>${after}</pre></div>`;
}
