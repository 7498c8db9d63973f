export const TABLES = `
.scroll { overflow-x: auto; border-radius: 12px; }
table { width: 100%; border-collapse: collapse; font-size: .88rem; }
th, td { padding: .5rem .75rem; text-align: left; font-weight: 400; }
.stacks tr > :first-child { padding-left: var(--inset); }
.stacks tr > :last-child { padding-right: var(--inset); }
td { white-space: nowrap; }
thead th { color: var(--soft); font-size: .78rem; font-weight: 600; overflow-wrap: normal; vertical-align: bottom; }
tbody tr, .more { border-top: 1px solid var(--line); }
.scroll tbody th { min-width: 12rem; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
p.more, .more > summary { padding: .65rem var(--inset); font-size: .88rem; }
.more > summary { color: var(--link); }
.more[open] > summary .printed { display: none; }

.padded > .chart { margin-top: 0; }
.chart caption { padding-bottom: .6rem; color: var(--soft); font-size: .85rem; text-align: left; }
.chart tr { border: 0; }
.chart th, .chart td { padding: .25rem 0 .25rem .75rem; }
.chart th { width: 38%; padding-left: 0; }
.chart th small { white-space: nowrap; }
.chart .plot { min-width: 4rem; }
.chart .number { width: 1%; }
.chart .bar { height: 14px; border-radius: 4px; background: none; }

.breakdown thead th:first-child { width: 30%; }
.urls tbody :is(th, td) { vertical-align: baseline; }
.urls tbody th { width: 55%; }
.urls td { font-size: .82rem; }
.urls td.file { min-width: 11.5rem; white-space: normal; }
.faults, .urls details { color: var(--soft); font-size: .82rem; font-weight: 400; }
.faults a { color: var(--ink); font-weight: 600; }
.old-urls, .runs-table { --inset: 0px; }
:is(.old-urls, .runs-table) .scroll { border-radius: 0; }
.old-urls td.wide { min-width: 9rem; white-space: normal; }
.old-urls .number { width: 1%; }
.old-urls :is(th, td) { padding-block: .35rem; vertical-align: baseline; }
.dates .padded { padding-bottom: 0; }
.tree .stacks tbody th { width: 45%; padding-left: calc(var(--inset) + var(--depth) * 1.2rem); }
.child::before { content: ''; float: left; width: .55rem; height: .7rem; margin-left: -.95rem; border: solid var(--soft); border-width: 0 0 1px 1px; opacity: .6; }
.use { display: grid; grid-template-columns: minmax(2rem, 6rem) auto; gap: .75rem; align-items: center; }

.matrix { border-collapse: separate; border-spacing: 3px; }
.matrix :is(th, td) { padding: .3rem .1rem; text-align: center; white-space: normal; overflow-wrap: normal; }
.scroll .matrix tr > :first-child { position: sticky; left: 0; width: 3.6rem; min-width: 3.6rem; padding-right: .4rem; background: var(--card); box-shadow: -3px 0 var(--card); color: var(--soft); font-size: .78rem; font-weight: 600; text-align: right; }
.matrix td { height: 2.6rem; border-radius: 6px; background: var(--wash); color: var(--ink); font-size: .85rem; line-height: 1.25; }
.matrix a { color: inherit; }
.matrix small { display: block; color: inherit; font-size: .72rem; }
.matrix td.none { background: none; color: var(--soft); }
`;
