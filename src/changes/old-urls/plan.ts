import { UsageError } from '../../model/errors.js';
import { hasHttpScheme, originOf, resolveAddress } from '../../model/url.js';
import { counted, formatNumber } from '../../model/wording.js';
import type { PlanRow } from '../../records/plan-table.js';
import { readRedirectPlan } from '../../records/redirect-plan.js';
import type { SitemapSet } from '../../sitemaps/sitemap-set.js';

const FAULTS_SHOWN = 20;

/** Where each old URL is to lead, if anywhere. All are in normal form. */
export type Plan = ReadonlyMap<string, string | undefined>;

interface Step {
  from: string;
  to: string | undefined;
  row: PlanRow;
}

/**
 * Reads a plan, and refuses it early if it contradicts itself. The sites are not known yet, so stand-in hosts are used.
 * With a previous site they differ, because the old `/b` may then be on another host than the new `/b`.
 */
export async function readPlan(path: string, hasPreviousSite: boolean, signal?: AbortSignal): Promise<PlanRow[]> {
  const rows = await readRedirectPlan(path, signal);
  const [before, after] = ['https://before.invalid/', `https://${hasPreviousSite ? 'after' : 'before'}.invalid/`];
  toPlan(rows.map((row) => ({ from: resolve(row.from, before), to: row.to && resolve(row.to, after), row })));
  return rows;
}

/**
 * Makes the paths of a plan absolute. A path goes to the site that lists it. If none does, an old path goes to the
 * previous site, and a new one to the present site.
 */
export function resolvePlan(rows: readonly PlanRow[], set: SitemapSet, previous: readonly SitemapSet[]): Plan {
  const present = listBases(set);
  const former = [...new Set([...previous.flatMap(listBases), ...present])];
  const place = (text: string, bases: readonly string[], sets: readonly SitemapSet[]): string => {
    if (hasHttpScheme(text)) return resolve(text, text);
    const urls = bases.map((base) => resolve(text, base));
    const url = urls.find((href) => sets.some(({ store }) => store.find(href) >= 0)) ?? urls[0];
    if (url === undefined) throw new UsageError('The plan has paths, and the site has no known URL. Add --base-url.');
    return url;
  };
  return toPlan(
    rows.map((row) => {
      const from = place(row.from, former, previous);
      const own = present.filter((base) => from.startsWith(base));
      return { from, to: row.to && place(row.to, [...new Set([...own, ...present])], [set]), row };
    }),
  );
}

/** The base URLs of the sites that have listed URLs, in the order of the sitemaps. */
function listBases({ sites, store }: SitemapSet): string[] {
  const origins = new Set<string>();
  for (const { origin } of store.listings()) origins.add(origin);
  const bases = sites.flatMap(({ baseUrl, reference }) => (reference ? [] : (baseUrl ?? [])));
  if (origins.size === 0) return bases;
  return [...origins].flatMap((origin) => {
    const own = bases.filter((base) => originOf(base) === origin);
    return own.length > 0 ? own : `${origin}/`;
  });
}

function resolve(text: string, base: string): string {
  return resolveAddress(text, base)?.href ?? text;
}

function toPlan(steps: readonly Step[]): Plan {
  const faults: string[] = [];
  const byUrl = new Map<string, Step>();
  for (const step of steps) {
    const earlier = byUrl.get(step.from);
    if (earlier?.to === undefined) byUrl.set(step.from, step);
    else if (step.to !== undefined && step.to !== earlier.to) {
      faults.push(
        `${nameLines([earlier, step])}: two targets for ${step.row.from}: ${earlier.row.to ?? ''} and ${step.row.to ?? ''}. Keep one of them.`,
      );
    }
  }
  // A row that leads to itself says that the URL stays.
  const moves = new Map([...byUrl].filter(([from, { to }]) => to !== undefined && to !== from));
  const all = [...faults, ...findChains(moves)];
  if (all.length === 0) return new Map(Array.from(byUrl.keys(), (from) => [from, moves.get(from)?.to]));
  const more = all.length > FAULTS_SHOWN ? [`and ${formatNumber(all.length - FAULTS_SHOWN)} more`] : [];
  const heading = `The plan of redirects has ${counted(all.length, 'fault')}, so no page was fetched:`;
  throw new UsageError([heading, ...all.slice(0, FAULTS_SHOWN), ...more].join('\n'));
}

/** Describes each loop once, and each chain from its start. Every step is visited once. */
function* findChains(moves: ReadonlyMap<string, Step>): Generator<string> {
  const targets = new Set(Array.from(moves.values(), ({ to }) => to));
  const isStart = ({ from }: Step): boolean => !targets.has(from);
  /** The last step of the chain that a step is in. Undefined for one that runs into a loop. */
  const ends = new Map<Step, Step | undefined>();
  const all = [...moves.values()];
  for (const start of [...all.filter(isStart), ...all]) {
    const way: Step[] = [];
    let next: Step | undefined = start;
    for (; next && !ends.has(next); next = moves.get(next.to ?? '')) {
      ends.set(next, undefined);
      way.push(next);
    }
    if (next && way.includes(next)) {
      const loop = way.slice(way.indexOf(next));
      yield `${nameLines(loop)}: a loop, ${describeWay(loop)}. Decide which of these has the page, and delete its row.`;
      continue;
    }
    const end = next ? ends.get(next) : way.at(-1);
    for (const step of way) ends.set(step, end);
    const chain = next && way.length > 0 ? [...way, next] : way;
    if (end && chain.length > 1)
      yield `${nameLines(chain)}: a chain, ${describeWay(chain)}. Let each of these rows lead straight to ${end.row.to ?? ''}`;
  }
}

function describeWay(steps: readonly Step[]): string {
  return shorten([steps[0]?.row.from ?? '', ...steps.map(({ row }) => row.to ?? '')]).join(' → ');
}

/** "plan.csv:2, 7". */
function nameLines(steps: readonly Step[]): string {
  const lines = steps.map(
    ({ row }, at) => (row.file === steps[at - 1]?.row.file ? '' : `${row.file}:`) + String(row.line),
  );
  return shorten(lines).join(', ');
}

function shorten(parts: string[]): string[] {
  return parts.length > 8 ? [...parts.slice(0, 6), '…', ...parts.slice(-1)] : parts;
}
