/** A tone class (`error`, `good`, ...) sets three colours: `--ink` for text, `--fill` for bars and `--wash` behind text. */
export const STYLE = `
:root {
  color-scheme: light; --paper: #f5f6f9; --card: #fff; --text: #171c2b; --soft: #596175; --line: #e1e4ec;
  --track: #eceef4; --link: #2b4acb; --night: #141a2e;
  --mono: ui-monospace, 'SF Mono', Menlo, Consolas, 'Liberation Mono', monospace;
}
.error { --ink: #b4202f; --fill: #e04352; --wash: #fdecee; }
.warning { --ink: #855200; --fill: #eda32a; --wash: #fdf3dd; }
.info, .accent { --ink: #2b4acb; --fill: #5673e8; --wash: #ebeffe; }
.good { --ink: #11693f; --fill: #2ba56a; --wash: #e4f6ec; }
.muted { --ink: #596175; --fill: #a9b0c2; --wash: #eceef4; }
@media screen and (prefers-color-scheme: dark) {
  :root {
    color-scheme: dark; --paper: #0e1220; --card: #181d30; --text: #e9ecf5; --soft: #a3abc2; --line: #2a3149;
    --track: #262d45; --link: #9db1ff; --night: #080b15;
  }
  .error { --ink: #ff9ba4; --wash: #3d1d29; }
  .warning { --ink: #f6c877; --wash: #372c19; }
  .info, .accent { --ink: #a9baff; --wash: #212b55; }
  .good { --ink: #7fdcab; --wash: #15332b; }
  .muted { --ink: #b4bbcf; --fill: #68718c; --wash: #262d45; }
}

* { box-sizing: border-box; }
[hidden] { display: none !important; }
html { scroll-padding-top: 4rem; }
body {
  margin: 0; background: var(--paper); color: var(--text); overflow-wrap: anywhere;
  font: 15px/1.5 Inter, system-ui, -apple-system, 'Segoe UI', sans-serif;
}
h1, h2, h3, p, ul, ol, dl, dd, pre { margin: 0; padding: 0; }
h3 { font-size: .95rem; font-weight: 600; }
b, strong { font-weight: 600; }
ul, ol { list-style: none; }
a { color: var(--link); text-decoration: none; }
a:hover, p a { text-decoration: underline; }
small, .zero { color: var(--soft); }
small { font-size: .82rem; font-weight: 400; }
code, pre { font: .8rem/1.5 var(--mono); }
summary, button, label { cursor: pointer; }
:focus-visible { outline: 2px solid var(--link); outline-offset: 2px; }
.page { max-width: 1120px; margin: 0 auto; padding-inline: 1.5rem; }

header { background: var(--night); color: #fff; }
.masthead { display: flex; flex-wrap: wrap; gap: 1.5rem 3rem; align-items: center; justify-content: space-between; padding-block: 2.25rem; }
.eyebrow { color: #a9baff; font-size: .78rem; font-weight: 600; letter-spacing: .1em; text-transform: uppercase; }
h1 { font-size: clamp(1.5rem, 4vw, 2.2rem); line-height: 1.2; letter-spacing: -.02em; margin: .3rem 0 .4rem; }
.when { color: #b4bbcf; }
.verdict { display: flex; gap: 1rem; align-items: center; padding: 1rem 1.5rem 1rem 1.1rem; border-radius: 14px; background: var(--wash); color: var(--text); }
.verdict strong { display: block; color: var(--ink); font-size: 1.35rem; font-weight: 700; line-height: 1.25; }
.verdict p span { display: block; font-size: .88rem; }
.mark { flex: none; display: grid; place-items: center; width: 3rem; height: 3rem; border-radius: 50%; background: var(--ink); color: var(--wash); font-size: 1.4rem; font-weight: 700; }
nav { position: sticky; top: 0; z-index: 1; background: var(--card); border-bottom: 1px solid var(--line); }
nav .page { display: flex; gap: 1.75rem; overflow-x: auto; white-space: nowrap; }
nav a { padding: .75rem 0; color: var(--soft); font-size: .9rem; font-weight: 500; outline-offset: -2px; }
footer.page { padding-block: 2.5rem; color: var(--soft); font-size: .85rem; }

section { margin-top: 2.5rem; }
.heading { margin-bottom: .85rem; }
.heading p { color: var(--soft); }
h2 { font-size: 1.25rem; letter-spacing: -.01em; }
.card { min-width: 0; background: var(--card); border: 1px solid var(--line); border-radius: 12px; }
.padded { padding: 1.1rem 1.25rem; }
.padded > * + * { margin-top: .6rem; }
.grid { display: flex; flex-wrap: wrap; gap: 1rem; }
.grid > * { flex: 1 1 26rem; }
.thirds > * { flex-basis: 18rem; }
.card + .grid { margin-top: 1rem; }
.figures { display: grid; grid-template-columns: repeat(4, 1fr); gap: 1rem; margin-top: 1.75rem; }
.figures .card { padding: 1rem 1.25rem; color: var(--soft); font-size: .85rem; }
.figures dt { font-weight: 500; }
.figures .value { color: var(--ink, var(--text)); font-size: 1.9rem; font-weight: 650; line-height: 1.25; letter-spacing: -.02em; }
.figures dd { display: flex; flex-wrap: wrap; gap: 0 .6rem; align-items: center; }
.figures .bar { flex: 1 1 3rem; }
.alert { margin-top: 1rem; padding: 1rem 1.25rem; border-radius: 12px; background: var(--wash); }
.alert h2 { color: var(--ink); font-size: 1rem; }
.badge, .tag { display: inline-block; border-radius: 6px; font-size: .74rem; white-space: nowrap; }
.badge { width: 4.4rem; padding: .15rem 0; background: var(--wash); color: var(--ink); font-weight: 600; text-align: center; }
.tag { padding: 0 .4rem; background: var(--track); color: var(--soft); font-weight: 400; }
.bar { display: block; height: 6px; border-radius: 3px; background: var(--track); overflow: hidden; }
.bar i { display: block; height: 100%; border-radius: inherit; background: var(--fill); }
.bullets { list-style: disc; padding-left: 1.1rem; font-size: .9rem; }
.bullets li + li, .urls li + li { margin-top: .3rem; }
.urls { font-size: .86rem; }
.padded summary { color: var(--link); font-size: .9rem; }

.priorities li, .finding > summary { display: grid; grid-template-columns: auto 1fr 8.5rem; gap: .4rem 1rem; align-items: center; padding: .75rem 1.25rem; }
.priorities li + li { border-top: 1px solid var(--line); }
.priorities a { color: inherit; font-weight: 550; }
.priorities div small, .title small { display: block; }
.share { font-size: .9rem; font-weight: 600; white-space: nowrap; }
.share .bar { margin-top: .2rem; }
#filters { display: flex; flex-wrap: wrap; gap: .5rem .75rem; align-items: center; margin-bottom: .85rem; font-size: .88rem; }
#filters label { display: flex; gap: .2rem; align-items: center; }
#filters output { color: var(--soft); }
#filters output:empty { position: absolute; }
input[type=search], select, button { height: 2.3rem; padding: 0 .75rem; border: 1px solid var(--line); border-radius: 8px; background: var(--card); color: inherit; font: inherit; }
input[type=search] { flex: 1 1 14rem; }
input[type=checkbox] { accent-color: var(--link); }
select { max-width: 10rem; }
.finding { margin-bottom: .5rem; }
.finding > summary { grid-template-columns: auto 1fr 8.5rem .5rem; border-radius: 12px; list-style: none; }
.finding > summary::-webkit-details-marker { display: none; }
.finding > summary::after { content: ''; width: .45rem; height: .45rem; border: solid var(--soft); border-width: 0 2px 2px 0; rotate: -45deg; }
.finding[open] > summary::after { rotate: 45deg; }
.body { padding: 1.1rem 1.25rem; border-top: 1px solid var(--line); font-size: .9rem; }
.body h3 { margin-bottom: .3rem; color: var(--soft); font-size: .72rem; letter-spacing: .07em; text-transform: uppercase; }
.body > h3 { margin-top: 1.25rem; }
.advice { display: grid; grid-template-columns: 1fr 1fr; gap: 1rem; }
.advice > div { padding: .8rem 1rem; border-radius: 8px; background: var(--paper); }
.remedy { box-shadow: inset 3px 0 #2ba56a; }
.causes li { display: grid; grid-template-columns: 1fr 10rem; gap: 1rem; align-items: center; padding: .2rem 0; }
.fact { margin-top: .35rem; color: var(--soft); font-size: .85rem; }
.examples li { padding: .5rem 0; border-top: 1px solid var(--line); }
.where { display: flex; flex-wrap: wrap; gap: 0 1rem; align-items: baseline; justify-content: space-between; }
pre { margin-top: .3rem; padding: .4rem .65rem; border-radius: 6px; background: var(--paper); white-space: pre-wrap; }
mark { border-radius: 3px; background: #ffe08a; color: #171c2b; }

.scroll { overflow-x: auto; border-radius: 12px; }
table { width: 100%; border-collapse: collapse; font-size: .88rem; }
th, td { padding: .5rem 1.25rem; text-align: left; font-weight: 400; }
td { white-space: nowrap; }
thead th { color: var(--soft); font-size: .78rem; font-weight: 600; white-space: nowrap; }
tbody tr, .more { border-top: 1px solid var(--line); }
.scroll tbody th { min-width: 12rem; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
.padded > .chart { margin-top: 0; }
.chart caption { padding-bottom: .6rem; color: var(--soft); font-size: .85rem; text-align: left; }
.chart tr { border: 0; }
.chart th, .chart td { padding: .25rem 0 .25rem .75rem; }
.chart th { width: 38%; padding-left: 0; }
.chart .plot { min-width: 4rem; }
.chart .number { width: 1%; }
.chart .bar { height: 14px; border-radius: 4px; background: none; }
.tree tbody th { width: 45%; padding-left: calc(1.25rem + var(--depth) * 1.2rem); }
.child::before { content: ''; float: left; width: .55rem; height: .7rem; margin-left: -.95rem; border: solid var(--soft); border-width: 0 0 1px 1px; opacity: .6; }
.use { display: grid; grid-template-columns: 6rem auto; gap: .75rem; align-items: center; }
p.more, .more > summary { padding: .65rem 1.25rem; font-size: .88rem; }
.more > summary { color: var(--link); }
.matrix { border-collapse: separate; border-spacing: 4px; }
.matrix th, .matrix td { padding: .5rem .6rem; text-align: center; white-space: nowrap; }
.scroll .matrix tr > :first-child { width: 1%; min-width: 0; color: var(--soft); font-size: .78rem; font-weight: 600; text-align: right; }
.matrix td { width: 10%; height: 3.2rem; padding-block: .2rem; border-radius: 6px; background: var(--wash, none); color: var(--ink, var(--soft)); line-height: 1.3; }
.matrix small { display: block; color: inherit; font-size: .74rem; }
.legend { display: flex; flex-wrap: wrap; gap: .2rem 1.5rem; color: var(--soft); font-size: .82rem; }
.legend span::before { content: ''; display: inline-block; width: .7rem; height: .7rem; margin-right: .4rem; border: 1px solid var(--fill); border-radius: 3px; background: var(--wash); }

@media screen and (max-width: 700px) {
  .page { padding-inline: 1rem; }
  .verdict { width: 100%; }
  .figures { grid-template-columns: 1fr 1fr; gap: .6rem; }
  .figures .value { font-size: 1.5rem; }
  .advice, .causes li { grid-template-columns: 1fr; gap: .4rem; }
  .priorities li, .finding > summary { grid-template-columns: 1fr 8.5rem; }
  .priorities li > div, .title { grid-area: 2 / 1 / 3 / 3; }
  .finding > summary::after { display: none; }
  th, td { padding-inline: .5rem; }
  #changes tbody th { min-width: 6rem; }
  input[type=search] { flex-basis: 100%; }
}

@page { margin: 14mm; }
@media print {
  * { print-color-adjust: exact; -webkit-print-color-adjust: exact; }
  html { font-size: 12px; }
  body { background: none; font-size: 11.5px; }
  .page { padding-inline: 0; }
  header { border-radius: 12px; }
  .masthead { padding: 1.75rem; }
  nav, #filters, .finding > summary::after { display: none; }
  .scroll { overflow: visible; }
  .matrix { zoom: min(1, calc(8 / var(--columns))); }
  .examples li { padding: .25rem 0; }
  .heading, h3, summary { break-after: avoid; break-inside: avoid; }
  li, tr, .finding, .padded { break-inside: avoid; }
}
`;
