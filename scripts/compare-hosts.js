// Holds the answers of a folder against the hosts' own local servers, on generated files, rules and URLs.
//
//   npm install --prefix /tmp/emulators --ignore-scripts wrangler superstatic @azure/static-web-apps-cli
//   node scripts/compare-hosts.js /tmp/emulators [seed] [name of a trial]
//
// wrangler needs a newer Node than sitemapctl does, and nginx must be on PATH.
// Everything stays on loopback. Exits 1 if any answer differs.
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { createJiti } from 'jiti';
import { createTrials } from './host-trials.js';
import { createServerTrials } from './server-trials.js';
import { findFreePort } from './free-port.js';

const [emulators, seed = '1', only = ''] = process.argv.slice(2);
if (!emulators) throw new Error('Name the folder in which wrangler and superstatic are installed.');
const modules = resolve(emulators, 'node_modules');

const jiti = createJiti(import.meta.url);
const { FolderSite } = await jiti.import('../src/site/folder-site.ts');
const { ProcessTree } = await jiti.import('../src/run/process-tree.ts');
const { parseAddress } = await jiti.import('../src/model/url.ts');

const CRASHED = 'crashed';
/** Middleware, or a rule that is not applied, could answer the URL, so the folder gives no answer to compare. */
const LEFT_OPEN = 'left open';
const QUIET = {
  WRANGLER_SEND_METRICS: 'false',
  WRANGLER_SEND_ERROR_REPORTS: 'false',
  // The banner comes with a check for updates.
  WRANGLER_HIDE_BANNER: 'true',
  CLOUDFLARE_CF_FETCH_ENABLED: 'false',
  NO_UPDATE_NOTIFIER: '1',
  CI: '1',
};

/** The arguments for Node that serve the current folder's project. */
const SERVERS = {
  pages: (port) => [join(modules, 'wrangler/bin/wrangler.js'), 'pages', 'dev', '--ip', '127.0.0.1', '--port', port],
  workers: (port) => [join(modules, 'wrangler/bin/wrangler.js'), 'dev', '--ip', '127.0.0.1', '--port', port],
  superstatic: (port) => [
    '--eval',
    `const { hosting } = require('./firebase.json');
     require(${JSON.stringify(join(modules, 'superstatic'))})
       .server({ port: ${port}, hostname: '127.0.0.1', config: hosting, cwd: process.cwd(), stack: 'strict' })
       .listen();`,
  ],
  // The emulator's server alone, since its command also looks for updates.
  azure: (port) => {
    const settings = {
      SWA_CLI_HOST: '127.0.0.1',
      SWA_CLI_PORT: port,
      SWA_CLI_APP_SSL: 'false',
      SWA_CLI_DEBUG: 'silent',
    };
    return [
      '--eval',
      `Object.assign(process.env, ${JSON.stringify(settings)}, { SWA_CLI_OUTPUT_LOCATION: path.resolve('dist') });
       import(${JSON.stringify(join(modules, '@azure/static-web-apps-cli/dist/msha/server.js'))});`,
    ];
  },
};

function commandOf(server, port, project) {
  const words =
    server === 'nginx'
      ? ['nginx', '-p', project, '-e', 'stderr', '-c', 'nginx.conf']
      : [process.execPath, ...SERVERS[server](port)];
  return words.map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(' ');
}

/** What a crawler would make of an answer, as one line. Each page's body is its file's name. */
function summarize(url, { status, location, body, robots }) {
  // wrangler itself fails on a path that goes on below a file, such as /a.html/b.
  if (status === 502 && body.includes('ENOTDIR')) return CRASHED;
  if (location) return `${status} to ${parseAddress(new URL(location, url).href).href}`;
  return status === 200 ? `200 ${body} ${robots ?? ''}`.trim() : String(status);
}

async function askServer(url) {
  const [response] = await once(get(url, { signal: AbortSignal.timeout(30_000) }), 'response');
  const { statusCode: status, headers } = response;
  return summarize(url, {
    status,
    location: headers.location,
    body: await text(response),
    robots: headers['x-robots-tag'],
  });
}

function askFolder(site, url, base) {
  const answer = site.get(url, base, 1000);
  if (answer.kind === 'unchecked')
    return answer.code === 'unread-rules' || /_middleware|run_worker_first/.test(answer.reason)
      ? LEFT_OPEN
      : '200 function';
  return summarize(url, { ...answer, robots: answer.headers['x-robots-tag'] });
}

async function waitFor(url, child) {
  for (let tries = 0; tries < 300 && child.exitCode === null; tries++) {
    if (await askServer(url).catch(() => false)) return true;
    await sleep(200);
  }
  return false;
}

async function run({ name, server, hosting, files, paths, rules }) {
  const project = mkdtempSync(join(tmpdir(), 'compare-hosts-'));
  const port = await findFreePort();
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(project, path)), { recursive: true });
    writeFileSync(join(project, path), typeof content === 'function' ? content(port) : content);
  }
  const base = `http://127.0.0.1:${port}/`;
  Object.assign(process.env, QUIET, { XDG_CONFIG_HOME: project });
  process.chdir(project);
  const tree = new ProcessTree(commandOf(server, port, project));
  const { child } = tree;
  const output = Promise.all([text(child.stdout), text(child.stderr)]);
  process.on('exit', tree.kill);
  try {
    if (!(await waitFor(base, child))) {
      await tree.end();
      throw new Error(`${name} did not start:\n${(await output).join('\n')}`);
    }
    const site = await FolderSite.open('dist', { hosting });
    const [differences, kinds] = [[], {}];
    let [asked, open] = [0, 0];
    for (const path of paths) {
      const { href } = parseAddress(base + path.slice(1));
      const [theirs, ours] = [await askServer(href), askFolder(site, href, base)];
      if (ours === LEFT_OPEN) open++;
      if (theirs === CRASHED || ours === LEFT_OPEN) continue;
      asked++;
      kinds[theirs.slice(0, 3)] = (kinds[theirs.slice(0, 3)] ?? 0) + 1;
      if (theirs !== ours)
        differences.push(`  ${path}: the server says "${theirs}", the folder "${ours}"`.replaceAll(base, '/'));
    }
    const spread = Object.entries(kinds).map(([status, count]) => `${count}×${status}`);
    console.log(
      `${name}: ${asked - differences.length} of ${asked} URLs agree, under ${rules} rules (${spread.join(' ')})`,
    );
    const crashed = paths.length - asked - open;
    if (crashed > 0) console.log(`  The server crashed on ${crashed} more, which are left out.`);
    if (open > 0) console.log(`  The folder leaves ${open} more unjudged.`);
    for (const difference of differences.slice(0, 12)) console.log(difference);
    return { asked, differing: differences.length };
  } finally {
    await tree.end();
    process.off('exit', tree.kill).chdir(tmpdir());
    rmSync(project, { recursive: true, force: true });
  }
}

process.on('SIGINT', () => process.exit(130));
const versionOf = (name) => `${name} ${JSON.parse(readFileSync(join(modules, name, 'package.json'), 'utf8')).version}`;
const installed = ['wrangler', 'superstatic', '@azure/static-web-apps-cli'].filter((name) =>
  existsSync(join(modules, name)),
);
console.log([...installed.map(versionOf), `seed ${seed}`].join(', '));
let [asked, differing] = [0, 0];
const trials = [...createTrials(Number(seed)), ...createServerTrials(Number(seed))];
for (const trial of trials.filter(({ name }) => name.includes(only))) {
  const counts = await run(trial);
  asked += counts.asked;
  differing += counts.differing;
}
console.log(`${asked - differing} of ${asked} answers agree`);
process.exitCode = differing > 0 || asked === 0 ? 1 : 0;
