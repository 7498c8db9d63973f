// Puts the output of --format redirect-rules into real servers, and asks them for every URL of random moves.
//
//   apt-get install apache2-bin nginx
//   npm install --prefix /tmp/emulators --ignore-scripts wrangler superstatic
//   node scripts/compare-redirect-rules.js apache,nginx,firebase,cloudflare [number of seeds] [/tmp/emulators]
//
// Apache gets the rules above WordPress's own block. A last trial loads 5,000 rules that share no pattern into Apache
// and nginx, with their default settings. Everything stays on loopback, and no redirect is followed. wrangler needs a
// newer Node than sitemapctl does. Exits 1 if any answer is wrong.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { Agent, get } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { createJiti } from 'jiti';
import { findFreePort } from './free-port.js';

const [hosts = 'apache,nginx', seeds = '5', emulators = '.'] = process.argv.slice(2);
const modules = resolve(emulators, 'node_modules');
const { createMoveTrial, createLargeTrial, hostFiles, judgeMoveTrial, SITE } = await createJiti(import.meta.url).import(
  '../test/report/redirect-rules/move-trial.ts',
);

const WORDPRESS = `<IfModule mod_rewrite.c>
RewriteEngine On
RewriteBase /
RewriteRule ^index\\.php$ - [L]
RewriteCond %{REQUEST_FILENAME} !-f
RewriteCond %{REQUEST_FILENAME} !-d
RewriteRule . /index.php [L]
</IfModule>
`;
const QUIET = {
  WRANGLER_SEND_METRICS: 'false',
  WRANGLER_SEND_ERROR_REPORTS: 'false',
  WRANGLER_HIDE_BANNER: 'true',
  CLOUDFLARE_CF_FETCH_ENABLED: 'false',
  CI: '1',
};

/** The files that a server needs besides the site, and its command. */
const SERVERS = {
  apache: (project, port, rules) => ({
    files: {
      'dist/.htaccess': rules + WORDPRESS,
      'dist/index.php': '',
      'httpd.conf': [
        ...['mpm_event', 'authz_core', 'dir', 'rewrite'].map(
          (name) => `LoadModule ${name}_module /usr/lib/apache2/modules/mod_${name}.so`,
        ),
        ...[`Listen 127.0.0.1:${port}`, 'ServerName localhost', 'User nobody', 'Group nogroup'],
        ...[`PidFile ${project}/pid`, `ErrorLog ${project}/error.log`, `DocumentRoot ${project}/dist`],
        `<Directory ${project}/dist>\nAllowOverride All\n</Directory>`,
      ].join('\n'),
    },
    command: ['/usr/sbin/apache2', '-f', join(project, 'httpd.conf'), '-DFOREGROUND'],
  }),
  nginx: (project, port, rules) => ({
    files: {
      'nginx.conf': `daemon off; master_process off; pid pid; error_log stderr crit; events {} http { access_log off;
        ${['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path tmp;`).join(' ')}
        server {\n${rules}listen 127.0.0.1:${port}; root dist; location / { try_files $uri $uri/ /index.html; } } }`,
    },
    command: ['nginx', '-p', project, '-e', 'stderr', '-c', 'nginx.conf'],
  }),
  firebase: (project, port, rules) => ({
    files: hostFiles('firebase', rules),
    command: [
      process.execPath,
      '--eval',
      `require(${JSON.stringify(join(modules, 'superstatic'))}).server({
        port: ${port}, hostname: '127.0.0.1', config: require('./firebase.json').hosting, cwd: process.cwd(), stack: 'strict',
      }).listen();`,
    ],
  }),
  cloudflare: (project, port, rules) => ({
    files: hostFiles('cloudflare', rules),
    command: [
      ...[process.execPath, join(modules, 'wrangler/bin/wrangler.js'), 'pages', 'dev', 'dist'],
      ...['--ip', '127.0.0.1', '--port', port, '--inspector-port', '0', '--compatibility-date', '2025-06-01'],
    ],
  }),
};

/** superstatic crashes on any other URL. */
function canDecode(url) {
  try {
    return !!decodeURI(url);
  } catch {
    return false;
  }
}

/** Runs `use` with a function that asks the server for a public URL. */
async function withServer(hosting, { files }, rules, use) {
  const project = mkdtempSync(join(tmpdir(), 'compare-redirect-rules-'));
  chmodSync(project, 0o755);
  const port = await findFreePort();
  const server = SERVERS[hosting](project, port, rules);
  for (const [path, content] of [...files.map((file) => [`dist${file}`, '']), ...Object.entries(server.files)]) {
    mkdirSync(dirname(join(project, path)), { recursive: true });
    writeFileSync(join(project, path), content);
  }
  const agent = new Agent({ keepAlive: true });
  const ask = async (url) => {
    const { host, origin } = new URL(url);
    if (hosting === 'firebase' && !canDecode(url)) return { status: 400 };
    const [path, signal] = [url.slice(origin.length), AbortSignal.timeout(30_000)];
    const [response] = await once(get({ host: '127.0.0.1', port, path, headers: { host }, agent, signal }), 'response');
    await text(response);
    // The server knows neither the public scheme nor the public port.
    const location = response.headers.location
      ?.replace(new RegExp(`^http://${host}(:${port})?`), origin)
      // superstatic puts an & after a destination's query, for the request's own.
      .replace(/(?<=\?.*)&$/, (sign) => (hosting === 'firebase' ? '' : sign));
    return { status: response.statusCode, location: location && Buffer.from(location, 'latin1').toString() };
  };
  // Apache signals its whole process group when it stops, so each server gets one of its own.
  const [command, ...args] = server.command;
  const env = { ...process.env, ...QUIET, XDG_CONFIG_HOME: project };
  const child = spawn(command, args, { cwd: project, env, detached: true, stdio: ['ignore', 'ignore', 'inherit'] });
  const stop = () => child.exitCode === null && process.kill(-child.pid);
  process.on('exit', stop);
  try {
    for (let tries = 0; !(await ask(`${SITE}/`).catch(() => false)); tries++) {
      if (tries > 600 || child.exitCode !== null) throw new Error(`${hosting} did not start.`);
      await sleep(100);
    }
    return await use(ask);
  } finally {
    agent.destroy();
    process.off('exit', stop);
    if (stop()) await once(child, 'exit');
    rmSync(project, { recursive: true, force: true });
  }
}

process.on('SIGINT', () => process.exit(130));
let wrong = 0;
for (const hosting of hosts.split(',')) {
  const sums = { redirected: 0, spared: 0, leftOut: 0, wrong: 0 };
  for (let seed = 1; seed <= Number(seeds); seed++) {
    const trial = createMoveTrial(seed, hosting);
    const { faults, counts } = await withServer(hosting, trial, trial.text, (ask) =>
      withServer(hosting, trial, '', (askBare) => judgeMoveTrial(trial, hosting, ask, askBare)),
    );
    for (const fault of faults.slice(0, 8)) console.log(`  seed ${seed}: ${fault}`);
    for (const [name, count] of Object.entries({ ...counts, wrong: faults.length })) sums[name] += count;
  }
  console.log(
    `${hosting}: ${sums.redirected} old URLs with a rule, ${sums.spared} URLs to spare, ${sums.wrong} wrong answers. ${sums.leftOut} more were reported as without a rule.`,
  );
  wrong += sums.wrong;
  if (!['apache', 'nginx'].includes(hosting)) continue;

  const large = createLargeTrial(5000, hosting);
  await withServer(hosting, large, large.text, async (ask) => {
    const asked = large.input.oldUrls.filter((_, at) => at % 50 === 49);
    const began = performance.now();
    let right = 0;
    for (const { url, expectedUrl } of asked) if ((await ask(url)).location === expectedUrl) right++;
    const each = ((performance.now() - began) / asked.length).toFixed(1);
    console.log(`  With ${large.built.exact.length} rules: ${right} of ${asked.length} right, ${each} ms a request.`);
    wrong += asked.length - right;
  });
}
process.exitCode = wrong > 0 ? 1 : 0;
