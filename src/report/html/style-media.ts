const MAX_COLUMNS = 9;

/** `table` in parts.ts names the heading of each column in a custom property. */
const CELL_LABELS = Array.from(
  { length: MAX_COLUMNS },
  (_, at) => `.stacks td:nth-child(${at + 1})::before { content: var(--label-${at + 1}); }`,
).join('\n  ');

// `:nth-child(n)` matches every cell. It is there to outrank the widths and paddings of style-tables.ts.
/** Each row of these tables becomes a small card in which every value has its label, so nothing has to be swiped. */
const rowsAsCards = (tables: string): string => `
  ${tables}, ${tables} tbody { display: block; }
  ${tables} thead { display: none; }
  ${tables} tr { display: flex; flex-wrap: wrap; gap: .35rem 1.1rem; padding: .7rem var(--inset); }
  ${tables} tr:first-child { border-top: 0; }
  main ${tables} tbody tr > :nth-child(n) { width: auto; min-width: 0; padding: 0; text-align: left; white-space: normal; }
  ${tables} :is(th, .wide) { flex-basis: 100%; }
  ${tables} tbody th { font-weight: 500; }
  ${tables} td::before { display: block; }`;

/** Each row of these matrices becomes a list of the languages that it has a problem with. */
const matrixAsLists = (tables: string): string => `
  ${tables}, ${tables} tbody { display: block; }
  ${tables} :is(thead, td.good, td.none) { display: none; }
  ${tables} tr { display: flex; flex-wrap: wrap; gap: 4px; padding-block: .6rem; }
  ${tables} tr:first-child { border-top: 0; padding-top: 0; }
  .scroll ${tables} tbody tr > th:first-child { position: static; flex-basis: 100%; padding: 0; color: inherit; font-size: .88rem; text-align: left; }
  ${tables} tbody th::before { content: 'From '; }
  ${tables} tbody td { width: auto; height: auto; padding: .35rem .6rem; font-size: .8rem; text-align: left; }
  ${tables} td[data-to]::before { content: 'to ' attr(data-to); font-weight: 600; }
  ${tables} td b { display: none; }
  ${tables} td small { font-size: .8rem; line-height: 1.5rem; }
  ${tables} tr[data-rest]::after { content: attr(data-rest); display: grid; align-items: center; padding: .35rem .6rem; border-radius: 6px; background: var(--wash); color: var(--ink); font-size: .8rem; }`;

export const NARROW = `
/* Tablets, and paper. */
@media (max-width: 1000px) {
  nav .page { column-gap: 1.1rem; }
  select { flex: 1 1 7rem; max-width: none; min-width: 0; }
  input:has(~ select ~ select ~ select ~ select) { flex-basis: 100%; }
  th, td { padding-inline: .4rem; }
  .scroll tbody th { min-width: 7rem; }
  .stacks td::before { display: none; color: var(--soft); font-size: .72rem; }
  ${CELL_LABELS}
  ${rowsAsCards(':where(.urls, .old-urls:has(.wide + .wide)) .stacks')}
}
@media screen and (max-width: 1120px) {${matrixAsLists('.matrix.over-11')}
}
/* On a phone, upright or on its side, a toolbar that stayed in view would leave little room for the report. */
@media screen and (max-width: 760px), screen and (max-height: 540px) {
  #toolbar { position: relative; }
  main { --toolbar: 0px; }
  .to-menu { opacity: 1; }
  .masthead { row-gap: 1rem; padding-block: 1.25rem; }
  /* An iPhone zooms in on a field with smaller type. */
  input { font-size: 16px; }
  /* This puts the remedy right above the first cause, so that both fit in the window. */
  .advice { grid-template-columns: 1fr; gap: .4rem; }
}
@media screen and (max-width: 760px) {
  :root { --inset: .8rem; }
  .page { padding-inline: 1rem; }
  .verdict { width: 100%; }
  input { flex-basis: 100%; }
  select { flex-basis: 40%; }
  .figures { grid-auto-flow: row; grid-template-columns: 1fr 1fr; gap: .6rem; }
  .figures .card, .padded, .body { padding: .8rem; }
  .figures .value { font-size: 1.5rem; }
  .glossary { grid-template-columns: 1fr; gap: .4rem; }
  .priorities li { grid-template-columns: 1fr 8.5rem; padding-inline: .8rem; }
  .finding > summary { grid-template-columns: 1fr 8.5rem .5rem; padding-inline: .8rem; }
  .priorities li > div, .finding > summary .title { grid-area: 2 / 1 / 3 / -1; }
  .list > summary .share, .actions i, .child::before { display: none; }
  .list > summary, .inner { padding-inline: .7rem; }
  .rows li { display: block; }
  .rows li > * { display: block; text-align: left; }
  .actions > span { flex-basis: 100%; }
  th .stack { max-width: none; }
  .chart th { width: 55%; }
  .chart .plot { min-width: 2.5rem; }
  .matrix :is(th, td) { padding-inline: .15rem; }
  ${rowsAsCards('.stacks')}
  ${matrixAsLists('.matrix.over-3')}
}
`;

export const PRINT = `
@page { margin: 14mm; @bottom-right { content: counter(page) ' / ' counter(pages); color: #596175; font: 9px system-ui, sans-serif; } }
@page filtered { @bottom-left { content: 'Filtered: only a part of the report'; font: bold 9px system-ui, sans-serif; } }
@media print {
  * { print-color-adjust: exact; -webkit-print-color-adjust: exact; }
  html { font-size: 12px; }
  body { background: none; font-size: 11.5px; }
  .is-filtered { page: filtered; }
  .page { padding-inline: 0; }
  main a[href^='#'] { text-decoration: none !important; }
  header { border-radius: 12px; }
  .masthead { gap: 1rem; padding: 1.5rem; }
  .verdict { max-width: 26rem; }
  nav, #filters, .to-menu, .repeated, button, summary::after { display: none !important; }
  #toolbar { position: static; border: 0; }
  #filter-note { position: static; border: 0; margin-top: 1rem; padding: .5rem 1.25rem; border-radius: 12px; font-size: 1.1rem; }
  .scroll { overflow: visible; }
  .scroll .matrix tr > :first-child { position: static; }
  .matrix.over-11 { table-layout: fixed; border-spacing: 2px; }
  .scroll .matrix.over-11 tr > :first-child { width: 3.6rem; padding-inline: 0 .2rem; }
  .matrix.over-11 td { padding-inline: 0; font-size: .78rem; }
  .matrix.over-11 small { font-size: .67rem; }
  .actions, .more { break-before: avoid; }
  .rows li, .stacks :is(th, td) { padding-block: .2rem; }
  .heading, h3, summary, .advice, .to-fix, .dates .padded { break-after: avoid; break-inside: avoid; }
  li, tr, .padded, .figures, .glossary div, .alert, .actions, .effect:not([open]), #hreflang { break-inside: avoid; }
}
`;
