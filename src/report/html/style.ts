import { NARROW, PRINT } from './style-media.js';
import { TABLES } from './style-tables.js';

/** A tone class (`error`, `good`, ...) sets three colours: `--ink` for text, `--fill` for bars and `--wash` behind text. */
export const STYLE = `
:root {
  color-scheme: light; --paper: #f5f6f9; --card: #fff; --text: #171c2b; --soft: #596175; --line: #e1e4ec;
  --track: #eceef4; --link: #2b4acb; --night: #141a2e; --inset: 1.25rem;
  --mono: ui-monospace, 'SF Mono', Menlo, Consolas, 'Liberation Mono', monospace;
}
.error { --ink: #b4202f; --fill: #e04352; --wash: #fdecee; }
.warning { --ink: #855200; --fill: #eda32a; --wash: #fdf3dd; }
.info, .accent { --ink: #2b4acb; --fill: #5673e8; --wash: #ebeffe; }
.good { --ink: #11693f; --fill: #2ba56a; --wash: #e4f6ec; }
.violet { --ink: #6b35b8; --fill: #9566dd; --wash: #f2ebfd; }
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
  .violet { --ink: #d0b4fb; --wash: #2f2350; }
  .muted { --ink: #b4bbcf; --fill: #68718c; --wash: #262d45; }
}

* { box-sizing: border-box; }
[hidden] { display: none !important; }
/* Not scroll-padding on the page, by which a focus in the toolbar would count as hidden, and scroll it. */
main * { scroll-margin-block: calc(var(--toolbar, 5rem) + 1rem) calc(var(--filter-note, 0px) + .75rem); }
body:not(.is-ready) .scripted, body:not(.is-filtered) .filtered, .is-filtered .unfiltered { display: none; }
@media screen { .printed { display: none; } }
body {
  margin: 0; background: var(--paper); color: var(--text); overflow-wrap: anywhere;
  font: 15px/1.5 Inter, system-ui, -apple-system, 'Segoe UI', sans-serif;
}
h1, h2, h3, p, ul, ol, dl, dd, pre { margin: 0; padding: 0; }
h3 { font-size: .95rem; font-weight: 600; }
b, strong { font-weight: 600; }
ul, ol { list-style: none; }
a { color: var(--link); text-decoration: none; }
a:hover, p a, .rows a[href^='#'], dd a, h3 a, td.number a, .chart a, .matrix a { text-decoration: underline; text-decoration-thickness: 1px; text-underline-offset: .2em; }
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
#toolbar { position: sticky; top: 0; z-index: 2; background: var(--card); border-bottom: 1px solid var(--line); }
#toolbar, #filters { outline-offset: -2px; }
nav .page { display: flex; flex-wrap: wrap; gap: 0 1.6rem; padding-block: .4rem; white-space: nowrap; }
nav a { padding-block: .35rem; color: var(--soft); font-size: .9rem; font-weight: 500; }
footer.page { padding-block: 2.5rem calc(2.5rem + var(--filter-note, 0px)); color: var(--soft); font-size: .85rem; }

section { margin-top: 2.5rem; }
.heading { display: grid; grid-template-columns: 1fr auto; gap: 0 1rem; align-items: baseline; margin-bottom: .85rem; }
.heading h2 { justify-self: start; outline-offset: 0; }
.heading p { grid-column: 1 / -1; color: var(--soft); }
/* While the toolbar stays in view, only a keyboard needs a way back to it. */
.to-menu { font-size: .85rem; white-space: nowrap; opacity: 0; }
.to-menu:is(:focus, :hover) { opacity: 1; }
h2 { font-size: 1.25rem; letter-spacing: -.01em; }
.card { min-width: 0; background: var(--card); border: 1px solid var(--line); border-radius: 12px; }
.padded { padding: 1.1rem 1.25rem; }
.padded > * + * { margin-top: .6rem; }
.grid { display: flex; flex-wrap: wrap; gap: 1rem; }
.grid > * { flex: 1 1 26rem; }
section > :is(.card, .grid, .figures, .list) + :is(.card, .grid, .figures, .list) { margin-top: 1rem; }
section > .finding + .finding, section > .list + .list { margin-top: .5rem !important; }
.grid:empty { display: none; }
h2 .tag { vertical-align: middle; letter-spacing: 0; }
h2 .tag.narrowed { background: #ffe9a8; color: #171c2b; }
.figures { display: grid; grid-auto-flow: column; grid-auto-columns: 1fr; gap: 1rem; }
#totals, #answer > * { margin-top: 1.75rem; }
.figures .value a { color: inherit; }
.figures .card { display: grid; grid-row: span 3; grid-template-rows: subgrid; gap: 0; align-items: start; padding: 1rem 1.25rem; color: var(--soft); font-size: .85rem; }
.figures dt { font-weight: 500; }
.figures .value { color: var(--ink, var(--text)); font-size: 1.9rem; font-weight: 650; line-height: 1.25; letter-spacing: -.02em; }
.figures dd:has(.bar) { display: flex; flex-wrap: wrap; gap: 0 .6rem; align-items: center; }
.figures .bar { flex: 1 1 3rem; }
.alert { margin-top: 1rem; padding: 1rem 1.25rem; border-radius: 12px; background: var(--wash); }
.alert p { font-size: .9rem; }
.alert h2 { color: var(--ink); font-size: 1rem; }
.badge, .tag, .pill { display: inline-block; border-radius: 6px; font-size: .74rem; white-space: nowrap; }
.badge { width: 4.6rem; padding: .15rem 0; background: var(--wash); color: var(--ink); font-weight: 600; text-align: center; }
.tag { padding: 0 .4rem; background: var(--track); color: var(--soft); font-weight: 400; }
th .badge { margin-right: .4rem; }
.pill, .tag.accent { padding: .1rem .45rem; background: var(--wash); color: var(--ink); font-weight: 600; }
.health { margin-top: 1rem; }
.stack { display: flex; gap: 2px; height: 14px; border-radius: 4px; overflow: hidden; }
.stack i { min-width: 3px; background: var(--fill); }
th .stack { height: 5px; max-width: 16rem; margin-top: .2rem; gap: 1px; }
.bar { display: block; height: 6px; border-radius: 3px; background: var(--track); overflow: hidden; }
.bar i { display: block; height: 100%; border-radius: inherit; background: var(--fill); }
.bullets { list-style: disc; padding-left: 1.1rem; font-size: .9rem; }
.bullets li + li { margin-top: .3rem; }
.glossary { display: grid; grid-template-columns: 1fr 1fr; gap: .5rem 2rem; font-size: .86rem; }
.glossary dt { font-weight: 600; }
.glossary dd { color: var(--soft); }
.padded summary { color: var(--link); font-size: .9rem; }

.priorities li, .finding > summary { display: grid; grid-template-columns: auto 1fr 8.5rem; gap: .4rem 1rem; align-items: center; padding: .75rem 1.25rem; }
.priorities li + li { border-top: 1px solid var(--line); }
.priorities a { font-weight: 550; }
.priorities div small, .title small { display: block; }
.share { font-size: .9rem; font-weight: 600; white-space: nowrap; }
.share .bar { margin-top: .2rem; }
.gain, .priorities small:has(> b) { color: var(--text); }
.gain::before { content: '↳ '; color: var(--soft); }
#filters .page { display: flex; flex-wrap: wrap; gap: .5rem; padding-bottom: .65rem; font-size: .88rem; }
/* At the foot of the window, it comes and goes without moving the page. */
#filter-note { --link: #1f39a6; position: fixed; inset: auto 0 0; border-top: 1px solid #c9ab52; background: #ffe9a8; color: #171c2b; font-size: .88rem; }
#filter-note .page { display: flex; gap: 1rem; align-items: center; justify-content: space-between; padding-block: .5rem; }
#filter-note button { height: 1.8rem; border-color: #c9ab52; background: #fff; }
input, select, button { height: 2.3rem; padding: 0 .75rem; border: 1px solid var(--line); border-radius: 8px; background: var(--card); color: inherit; font: inherit; }
input { flex: 1 1 16rem; min-width: 0; background: var(--paper); }
select { max-width: 10rem; padding-inline: .5rem; text-overflow: ellipsis; }
button { flex: none; height: 2rem; font-weight: 500; white-space: nowrap; }
button:hover { border-color: var(--link); }
button.plain { height: auto; padding: 0; border: 0; background: none; color: var(--link); }
.finding > summary { grid-template-columns: auto 1fr 8.5rem .5rem; border-radius: 12px; }
.finding > summary, .list > summary { list-style: none; }
summary::-webkit-details-marker { display: none; }
:is(.finding, .list) > summary::after { content: ''; grid-area: 1 / -2; width: .45rem; height: .45rem; border: solid var(--soft); border-width: 0 2px 2px 0; rotate: -45deg; }
:is(.finding, .list)[open] > summary::after { rotate: 45deg; }
.body { padding: 1.1rem 1.25rem; border-top: 1px solid var(--line); font-size: .9rem; }
.body h3 { margin-bottom: .3rem; color: var(--soft); font-size: .72rem; letter-spacing: .07em; text-transform: uppercase; }
.advice { display: grid; grid-template-columns: 1fr 1fr; gap: 1rem; }
.advice > div { padding: .8rem 1rem; border-radius: 8px; background: var(--paper); }
.remedy, .to-fix { box-shadow: inset 3px 0 #2ba56a; }
.remedy p + p { margin-top: .4rem; }
.fact { margin-block: .6rem .3rem; color: var(--soft); font-size: .85rem; }
.to-fix { margin-block: 0 .6rem; padding: .5rem .8rem; border-radius: 8px; background: var(--paper); color: inherit; }
.list { border: 1px solid var(--line); border-radius: 10px; background: var(--card); font-size: .9rem; }
.body .list { margin-top: .75rem; }
.list > summary { display: grid; grid-template-columns: 1fr auto .5rem; gap: .2rem 1rem; align-items: center; padding: .6rem 1rem; }
.list > summary .share { width: 8.5rem; }
.headline { font-weight: 600; }
.body .effect { margin-block: 0 .6rem; background: var(--paper); }
.effect .headline { font-weight: 500; }
.inner { padding-inline: 1rem; }
.inner pre { margin-bottom: .6rem; }
.rows li { display: flex; gap: 0 1rem; align-items: baseline; padding: .35rem 0; border-top: 1px solid var(--line); font-size: .86rem; }
.rows li > span { flex: 2 1 14rem; }
.rows li > .message { flex-grow: 3; color: var(--soft); }
.rows li > .message:first-child { color: inherit; }
.rows li > small { flex: 0 0 min(15rem, 25%); font-size: .78rem; text-align: right; }
.actions { display: flex; flex-wrap: wrap; gap: .5rem; align-items: center; padding-block: .6rem; border-top: 1px solid var(--line); font-size: .85rem; }
.actions > span { margin-right: .25rem; color: var(--soft); }
.actions i { flex: 1; }
#page-rows .actions { padding-inline: 1.25rem; }
.lacking { padding-bottom: .6rem; font-size: .85rem; font-style: italic; }
pre { margin-top: .3rem; padding: .4rem .65rem; border-radius: 6px; background: var(--paper); white-space: pre-wrap; }
mark { border-radius: 3px; background: #ffe08a; color: #171c2b; }

${TABLES}
.quoted { padding: .1rem .35rem; border-radius: 4px; background: var(--track); }
.part { margin-block: 1.5rem .6rem; }
.grid > .trend { flex-basis: 18rem; min-width: 0; font-size: .85rem; }
.trend strong { color: var(--ink); }
.runs { display: flex; gap: min(.5rem, 1%); height: 7rem; border-bottom: 1px solid var(--line); }
.runs div { container-type: inline-size; display: flex; flex: 1; flex-direction: column; justify-content: flex-end; align-items: center; }
.runs b { font-size: .75rem; white-space: nowrap; }
@container (max-width: 2.5rem) { .runs b { display: none; } }
.runs i { width: min(100%, 4rem); min-height: 2px; border-radius: 3px 3px 0 0; background: var(--fill); }
.days { display: flex; justify-content: space-between; color: var(--soft); font-size: .8rem; }
.trends { gap: 1rem 3rem; }
.legend { display: flex; flex-wrap: wrap; gap: .2rem 1.5rem; color: var(--soft); font-size: .82rem; }
.legend > *::before { content: ''; display: inline-block; width: .7rem; height: .7rem; margin-right: .4rem; border: 1px solid var(--fill); border-radius: 3px; background: var(--wash); }
.legend a { color: var(--text); font-size: .9rem; text-decoration-color: var(--soft); }
.legend a::before { background: var(--fill); }
${NARROW}${PRINT}`;
