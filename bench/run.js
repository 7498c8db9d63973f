// Usage: npm run bench [-- case...]. Peers that are not on PATH are skipped; docs/performance.md lists them.
import { deepStrictEqual } from 'node:assert';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { createServer } from 'node:net';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { gitSources } from './git-history.js';
import { compareHistories } from './history.js';
import { writeRules, writeSmallPages } from './host-rules.js';
import { openReport, writeBrokenShop } from './html-report.js';
import { measure, paired } from './measure.js';
import { longRobotsTxt, shapedSite, SHAPES } from './shapes.js';
import {
  accessLog,
  appPages,
  pages,
  plainSite,
  plainSitemap,
  richRecords,
  richSites,
  shopRecords,
  UK,
  xmllintSchema,
} from './workloads.js';

const BIN = fileURLToPath(new URL('../bin/run.js', import.meta.url));

/** A quick run that did less than it was given proves nothing, so each is held to a count. */
async function ours(args, countOf, expected, options) {
  const run = await measure(
    process.execPath,
    [BIN, ...args, '--format', 'json', '--now', '2026-06-15T12:00:00Z'],
    options,
  );
  deepStrictEqual(countOf(JSON.parse(run.stdout)), expected);
  return run;
}

const lint = (target, entries) => ours(['lint', target], ({ totals }) => totals.entries, entries);
const audit = (base, count) =>
  ours(['audit', base, '--concurrency', 32], ({ coverage }) => coverage.pagesChecked, count);

function generate(records, out, count) {
  rmSync(out, { recursive: true, force: true });
  return ours(['generate', records, '--base-url', UK, '--out', out], ({ totals }) => totals.entries, count);
}

async function withNginx(dir, count, use, writePages = pages) {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  probe.close();
  const base = `http://127.0.0.1:${port}/`;
  writeFileSync(join(dir, 'urls.txt'), writePages(join(dir, 'www'), base, count).join('\n'));
  const server = `server { listen 127.0.0.1:${port}; root ${dir}/www; }`;
  const http = `http { access_log off; sendfile on; types { text/html html; application/xml xml; } ${server} }`;
  writeFileSync(
    join(dir, 'nginx.conf'),
    `daemon off; master_process off; pid ${dir}/pid; error_log stderr; events {} ${http}`,
  );
  const nginx = spawn('nginx', ['-c', join(dir, 'nginx.conf')], { stdio: 'ignore' });
  try {
    await setTimeout(500);
    return await use(base);
  } finally {
    nginx.kill();
  }
}

const rulesCase = (hosting) => ({
  slow: true,
  label: `audit a folder of 50,000 pages as ${hosting}, with 10,000 rules / with none`,
  run(dir) {
    writeSmallPages(dir, 50_000);
    const counts = ({ coverage, totals }) => [coverage.pagesChecked, totals.errors];
    const withRules = (count, errors) => () => {
      writeRules(dir, hosting, count, 50_000);
      return ours(['audit', dir, '--hosting', hosting], counts, [50_000, errors], { code: errors });
    };
    return paired(3, withRules(10_000, 1), withRules(0, 0));
  },
});

/** `prepare` writes the input, and gives the target of `lint` and the urlsets in it. */
const xmllintCase = (what, count, prepare) => ({
  needs: ['xmllint'],
  label: `lint ${count.toLocaleString('en')} URLs ${what} / xmllint --stream --schema`,
  run(dir) {
    const [target, files] = prepare(join(dir, 'site'));
    const peer = ['--noout', '--stream', '--schema', xmllintSchema(join(dir, 'all.xsd')), ...files];
    return paired(
      3,
      () => lint(target, count),
      () => measure('xmllint', peer),
    );
  },
});

/** `lint` of 25,000 plain URLs after `prepare`, beside the same in one urlset. */
const growthCase = (what, prepare) => ({
  label: `lint 25,000 URLs ${what}`,
  run(dir) {
    const shape = { ...SHAPES.plain, count: 25_000 };
    prepare(join(dir, 'a'), shape);
    shapedSite(join(dir, 'b'), shape);
    return paired(5, ...['a', 'b'].map((name) => () => lint(join(dir, name), shape.count)));
  },
});

const CASES = {
  lint: xmllintCase('with alternates and an image', 300_000, (site) => [site, richSites(site, 2)]),
  file: xmllintCase('of that kind in one file', 50_000, (site) => {
    const [file] = richSites(site, 1);
    return [file, [file]];
  }),
  ...Object.fromEntries(
    Object.entries(SHAPES).map(([name, shape]) => [
      name,
      xmllintCase(`with ${shape.has}`, shape.count, (site) => [site, shapedSite(site, shape)]),
    ]),
  ),
  children: growthCase('in 5,000 children / in one', (site, shape) => shapedSite(site, shape, 5)),
  robots: growthCase('with 5,000 robots.txt rules / with none', (site, shape) => {
    shapedSite(site, shape);
    longRobotsTxt(site, 5000);
  }),
  generate: {
    label: 'generate 150,000 URLs, plain and gzip / sitemap.js, plain',
    run(dir) {
      const records = richRecords(join(dir, 'in.ndjson'), 150_000);
      const settings = JSON.stringify({ hostname: UK, destinationDir: 'peer', sourceData: 'in.ndjson', gzip: false });
      const script = `require(${JSON.stringify(createRequire(import.meta.url).resolve('sitemap'))}).simpleSitemapAndIndex(${settings})`;
      return paired(
        3,
        () => generate(records, join(dir, 'out'), 150_000),
        () => measure(process.execPath, ['-e', script], { cwd: dir }),
      );
    },
  },
  'git-dates': {
    needs: ['git'],
    label: 'generate 10,000 URLs, dated from 20,000 commits / git log --name-only',
    run(dir) {
      const args = ['generate', gitSources(dir, 10_000), '--base-url', UK, '--out', 'out', '--lastmod', 'git'];
      const countDates = () => readFileSync(join(dir, 'out/sitemap.xml'), 'utf8').split('<lastmod>').length - 1;
      return paired(
        3,
        () => ours([...args, '--no-keep-dates'], countDates, 10_000, { cwd: dir }),
        () => measure('git', ['log', '--name-only', '--format=%ct'], { cwd: dir }),
      );
    },
  },
  audit: {
    needs: ['nginx', 'lychee'],
    label: 'audit 10,000 pages / lychee, status only',
    run(dir) {
      const peer = [
        '--no-progress',
        '--max-concurrency',
        32,
        '--host-concurrency',
        32,
        '--host-request-interval',
        '0ms',
        'urls.txt',
      ];
      return withNginx(dir, 10_000, (base) =>
        paired(
          3,
          () => audit(base, 10_000),
          () => measure('lychee', peer, { cwd: dir }),
        ),
      );
    },
  },
  folder: {
    needs: ['grep'],
    label: 'audit a folder of 10,000 pages / grep for their canonicals and robots rules',
    run(dir) {
      pages(dir, UK, 10_000);
      return paired(
        3,
        () => audit(dir, 10_000),
        () => measure('grep', ['-rcE', 'noindex|canonical', dir]),
      );
    },
  },
  small: {
    label: 'lint 200 URLs / node -e 0',
    run(dir) {
      const file = plainSitemap(
        join(dir, 'sitemap.xml'),
        Array.from({ length: 200 }, (_, i) => `${UK}p${i}`),
      );
      return paired(
        15,
        () => measure(process.execPath, [BIN, 'lint', file]),
        () => measure(process.execPath, ['-e', '0']),
      );
    },
  },
  findings: {
    slow: true,
    label: 'lint 1,050,000 URLs with an error each / the same with none',
    run(dir) {
      richSites(join(dir, 'faulty'), 7, '?v=1');
      richSites(join(dir, 'clean'), 7);
      const faulty = () => ours(['lint', join(dir, 'faulty')], ({ totals }) => totals.errors, 1_050_000, { code: 1 });
      return paired(1, faulty, () => lint(join(dir, 'clean'), 1_050_000));
    },
  },
  'lint-scale': {
    slow: true,
    label: 'lint 1,500,000 URLs / 150,000',
    run(dir) {
      richSites(join(dir, 'large'), 10);
      richSites(join(dir, 'small'), 1);
      return paired(
        1,
        () => lint(join(dir, 'large'), 1_500_000),
        () => lint(join(dir, 'small'), 150_000),
      );
    },
  },
  'generate-scale': {
    slow: true,
    label: 'generate 2,000,000 URLs / 200,000',
    run(dir) {
      const sized = (count) => () => generate(richRecords(join(dir, 'in.ndjson'), count), join(dir, 'out'), count);
      return paired(1, sized(2_000_000), sized(200_000));
    },
  },
  catalog: {
    slow: true,
    label: 'lint 1,000,000 URLs against their layout and records / generate them, then lint without either',
    async run(dir) {
      const { records, config } = shopRecords(dir, 1_000_000);
      const out = join(dir, 'out');
      const urlsAndFaults = ({ totals }) => [totals.urls, totals.errors + totals.warnings];
      const run = (...args) => ours(args, urlsAndFaults, [1_000_000, 0]);
      const parts = [await run('generate', records, '--config', config, '--out', out), await run('lint', out)];
      const a = await run('lint', out, '--config', config, '--catalog', records);
      const b = {
        seconds: parts[0].seconds + parts[1].seconds,
        megabytes: Math.max(...parts.map((part) => part.megabytes)),
      };
      return { a, b, ratio: a.seconds / b.seconds };
    },
  },
  'audit-scale': {
    slow: true,
    needs: ['nginx'],
    label: 'audit 100,000 pages',
    run: (dir) => withNginx(dir, 100_000, async (base) => ({ a: await audit(base, 100_000) })),
  },
  render: {
    slow: true,
    needs: ['nginx'],
    label: 'audit --render 1,000 pages',
    run(dir) {
      const render = (base) => ours(['audit', base, '--render'], ({ pages }) => pages.rendered, 1000);
      return withNginx(dir, 1000, async (base) => ({ a: await render(base) }), appPages);
    },
  },
  ...Object.fromEntries(
    ['netlify', 'cloudflare', 'vercel', 'firebase'].map((host) => [`rules-${host}`, rulesCase(host)]),
  ),
  history: {
    slow: true,
    label: 'audit 1,000,000 URLs, 5,000 of them fetched, with a history of 30 runs / of one',
    run: compareHistories,
  },
  'run-file': {
    slow: true,
    label: 'lint 1,000,000 URLs into a run file / without',
    run(dir) {
      const site = plainSite(join(dir, 'site'), 1_000_000);
      const kept = () =>
        ours(['lint', site, '--format', `sqlite=${dir}/run.db`], ({ totals }) => totals.urls, 1_000_000);
      return paired(1, kept, () => lint(site, 1_000_000));
    },
  },
  inspect: {
    slow: true,
    label: 'inspect, in a run file of 1,000,000 URLs, one that is listed / one that is not',
    async run(dir) {
      const file = join(dir, 'run.db');
      await measure(process.execPath, [
        BIN,
        'lint',
        plainSite(join(dir, 'site'), 1_000_000),
        '--format',
        `sqlite=${file}`,
      ]);
      const inspect = (path, listed) => () => ours(['inspect', UK + path, file], (told) => told.listed, listed);
      return paired(5, inspect('Brand1/Series1/item-1', true), inspect('Brand1/Series1/itm-1', false));
    },
  },
  logs: {
    slow: true,
    label: 'lint 1,000,000 URLs with 10,000,000 log lines',
    async run(dir) {
      const args = [
        'lint',
        plainSite(join(dir, 'site'), 1_000_000),
        '--logs',
        accessLog(join(dir, 'log.gz'), 10_000_000, 1_000_000),
      ];
      return { a: await ours(args, ({ logs }) => logs.lines, 10_000_000) };
    },
  },
  'html-report': {
    slow: true,
    needs: ['chromium'],
    label: 'audit 200,000 URLs, half of them missing, into an HTML report / without',
    async run(dir) {
      const [site, file] = [writeBrokenShop(join(dir, 'site'), 200_000), join(dir, 'report.html')];
      const missing = ({ findings }) => findings.find(({ check }) => check === 'page/status').urls;
      const run =
        (...args) =>
        () =>
          ours(['audit', site, ...args], missing, 100_000, { code: 1 });
      const times = await paired(1, run('--format', `html=${file}`), run());
      console.log(await openReport(file, 100_000));
      return times;
    },
  },
  'ten-million': {
    slow: true,
    label: 'generate 10,000,000 URLs / lint them',
    run(dir) {
      const records = richRecords(join(dir, 'in.ndjson'), 10_000_000);
      return paired(
        1,
        () => generate(records, join(dir, 'out'), 10_000_000),
        () => lint(join(dir, 'out'), 10_000_000),
      );
    },
  },
};

const named = process.argv.slice(2);
const unknown = named.find((name) => !(name in CASES));
if (unknown) {
  console.error(`There is no case "${unknown}". The cases are: ${Object.keys(CASES).join(', ')}.`);
  process.exit(2);
}

console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}`);
for (const name of named.length > 0 ? named : Object.keys(CASES).filter((key) => !CASES[key].slow)) {
  const { needs = [], label, run } = CASES[name];
  const missing = needs.filter((program) => spawnSync(program, ['-h']).error);
  if (missing.length > 0) {
    console.log(`${label}: skipped, as ${missing.join(' and ')} is not on PATH`);
    continue;
  }
  const dir = mkdtempSync(join(tmpdir(), 'sitemapctl-bench-'));
  try {
    const { a, b, ratio } = await run(dir);
    const figures = ({ seconds, megabytes }) =>
      `${seconds.toFixed(2)} s${megabytes && seconds > 0.5 ? `, ${Math.round(megabytes)} MB` : ''}`;
    console.log(`${label}: ${figures(a)}${b ? ` / ${figures(b)} = ${ratio.toFixed(2)}` : ''}`);
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}
