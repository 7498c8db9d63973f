// Holds the answers of a folder against a real Apache, for each .htaccess in a directory.
//
//   apt-get install apache2-bin media-types openssl
//   node scripts/compare-apache.js DIRECTORY [part of a name]
//
// Each file in DIRECTORY is one site's .htaccess. A line `#> blog` starts that of a subfolder, `#+ a.html` adds a page,
// and `#? /a` a path to ask for. Apache listens on loopback, and loads no module that proxies or runs scripts. No
// redirect is followed. Exits 1 if any answer differs.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { Agent, get } from 'node:https';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { createJiti } from 'jiti';
import { deriveTrial } from './apache-trials.js';

const [directory, only = ''] = process.argv.slice(2);
if (!directory) throw new Error('Name a directory of .htaccess files.');

const jiti = createJiti(import.meta.url);
const { open } = await jiti.import('../src/site/hosting/apache.ts');
const { GOOGLEBOT_HEADERS } = await jiti.import('../src/site/hosting/host.ts');
const { GOOGLEBOT_ADDRESS } = await jiti.import('../src/site/hosting/apache/variables.ts');
const { DOCUMENT_ROOT } = await jiti.import('../src/site/hosting/apache/visit.ts');
const { Project } = await jiti.import('../src/site/hosting/project.ts');
const { FolderListing } = await jiti.import('../src/site/folder-listing.ts');
const { parseAddress, resolveAddress } = await jiti.import('../src/model/url.ts');

const MODULES = `mpm_event access_compat alias auth_basic authn_core authn_file authz_core authz_groupfile authz_host
  authz_user autoindex deflate dir env expires filter headers mime negotiation remoteip rewrite setenvif ssl`;
/** Rules that test for such headers were written for a proxy that sends them. */
const FROM_PROXY = { 'x-forwarded-proto': 'https', 'x-forwarded-ssl': 'on', https: 'on' };
/** These need a module that runs PHP, so Apache gets the file without them. */
const FOR_PHP = /^[ \t]*(php_|suphp_|lsapi_).*/gim;
/** For these Apache would look the client's name up, so the client stays on loopback. */
const BY_NAME = /^\s*((allow|deny)\s+from\s+(?!all\s*$|env=\S+\s*$).*[a-z]|require\s+(not\s+)?host\s)/im;
/** This would have Apache look up a name from the file. */
const LOOKS_UP = /forward-dns/i;

const SUBFOLDER = /^#> ([\w/-]+)\n/m;

const work = mkdtempSync(join(tmpdir(), 'compare-apache-'));
const site = join(work, 'site');
const agent = new Agent({ keepAlive: true, rejectUnauthorized: false });

async function startApache() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await new Promise((done) => probe.close(done));
  chmodSync(work, 0o755);
  mkdirSync(site);
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=www.shop.example -keyout key.pem -out cert.pem';
  execFileSync('openssl', request.split(' '), { cwd: work, stdio: 'ignore' });
  const modules = MODULES.split(/\s+/).map(
    (name) => `LoadModule ${name}_module /usr/lib/apache2/modules/mod_${name}.so`,
  );
  const config = `${modules.join('\n')}
    Listen 127.0.0.1:${port}
    ServerName www.shop.example:443
    SSLEngine on
    SSLCertificateFile ${work}/cert.pem
    SSLCertificateKeyFile ${work}/key.pem
    User nobody
    Group nogroup
    PidFile ${work}/pid
    ErrorLog ${work}/error.log
    TypesConfig /etc/mime.types
    KeepAliveTimeout 600
    RemoteIPHeader X-Client
    SetEnvIf Host . HTTPS=on
    DocumentRoot ${site}
    DirectoryIndex index.html index.htm index.php
    <Directory ${site}>
      AllowOverride All
      Options FollowSymLinks
      Require all granted
    </Directory>
    <Files .ht*>
      Require all denied
    </Files>`;
  writeFileSync(join(work, 'httpd.conf'), config);
  // Apache signals its whole process group when it stops, so it gets one of its own.
  const options = { stdio: 'inherit', detached: true };
  const apache = spawn('/usr/sbin/apache2', ['-f', join(work, 'httpd.conf'), '-DFOREGROUND'], options);
  process.once('SIGINT', () => apache.kill());
  for (let tries = 0; tries < 100 && apache.exitCode === null; tries++) {
    if (await askApache(port, parseAddress('https://www.shop.example/')).catch(() => false)) return { apache, port };
    await sleep(100);
  }
  apache.kill();
  throw new Error('Apache did not start.');
}

/** What a crawler would make of an answer, as one line. Each page's body is its file's name. */
function summarize(url, { status, location, body, robots = '', link = '' }) {
  if (location) return `${status} to ${resolveAddress(location, url.href)?.href ?? location}`;
  return status === 200 ? `200 ${body} ${robots} ${link}`.trim() : String(status);
}

async function askApache(port, url, client = {}) {
  const headers = { ...GOOGLEBOT_HEADERS, ...FROM_PROXY, ...client, host: new URL(url.href).host };
  const signal = AbortSignal.timeout(30_000);
  const request = get({ host: '127.0.0.1', port, path: url.path + url.query, headers, agent, signal });
  const [response] = await once(request, 'response');
  const { location, link, 'x-robots-tag': robots } = response.headers;
  return summarize(url, {
    status: response.statusCode,
    location: location && Buffer.from(location, 'latin1').toString().replaceAll(site, DOCUMENT_ROOT),
    body: await text(response),
    robots,
    link,
  });
}

function write(path, content) {
  mkdirSync(dirname(join(site, path)), { recursive: true });
  writeFileSync(join(site, path), content);
}

async function compare(name, port) {
  const bytes = readFileSync(join(directory, name), 'latin1');
  const source = Buffer.from(bytes, 'latin1').toString();
  const marked = (mark) =>
    source.split('\n').flatMap((line) => (line.startsWith(mark) ? line.slice(3).split(' ') : []));
  const { files, hosts, paths } = deriveTrial(source.split(SUBFOLDER)[0]);
  const writeRules = (change) => {
    const parts = ['.', ...change(bytes).split(SUBFOLDER)];
    while (parts.length > 0) write(join(parts.shift(), '.htaccess'), Buffer.from(parts.shift(), 'latin1'));
  };
  rmSync(site, { recursive: true });
  for (const file of [...files, ...marked('#+ ').filter((name) => /^[\w-]+([./][\w-]+)+$/.test(name))])
    write(file, file);
  const urls = hosts.flatMap((host) =>
    [...paths, ...marked('#? ').filter((path) => path.startsWith('/'))].flatMap(
      (path) => parseAddress(`https://${host}${path}`) ?? [],
    ),
  );

  writeRules((rules) => rules);
  const [host, listing] = [open(new Project(site)), new FolderListing(site).at('/')];
  const answers = urls.map((url) => host.answer(url, listing));
  writeRules((rules) => rules.replace(FOR_PHP, ''));
  const client = BY_NAME.test(source) ? {} : { 'x-client': GOOGLEBOT_ADDRESS };

  const counts = { agree: 0, differ: 0, unjudged: 0, php: 0, needServer: 0 };
  const reasons = new Set();
  for (const [at, url] of urls.entries()) {
    const answer = answers[at];
    if (answer.unchecked) {
      counts[answer.code ? 'unjudged' : answer.unchecked.includes('php') ? 'php' : 'needServer']++;
      if (answer.code) reasons.add(`open: ${answer.unchecked}`);
      continue;
    }
    const header = (wanted) => answer.headers?.find(({ name }) => name === wanted)?.value;
    const body = answer.file && relative(site, answer.file);
    const ours = summarize(url, { ...answer, body, robots: header('x-robots-tag'), link: header('link') });
    const theirs = await askApache(port, url, client);
    if (answer.rule?.includes('Apache refuses:')) reasons.add(answer.rule);
    if (ours === theirs) counts.agree++;
    else if (++counts.differ <= 5) reasons.add(`${url.href}\n    ours:   ${ours}\n    Apache: ${theirs}`);
  }
  if (reasons.size > 0)
    console.log([`${name}: ${JSON.stringify(counts)}`, ...reasons].join('\n  ').replaceAll(`${site}/`, ''));
  return counts;
}

const { apache, port } = await startApache();
const results = [];
try {
  for (const name of readdirSync(directory).filter((one) => one.includes(only))) {
    if (LOOKS_UP.test(readFileSync(join(directory, name), 'latin1'))) console.log(`${name}: left out, as it needs DNS`);
    else results.push(await compare(name, port));
  }
} finally {
  agent.destroy();
  if (apache.kill()) await once(apache, 'exit');
  rmSync(work, { recursive: true });
}

const sum = (key) => results.reduce((total, counts) => total + counts[key], 0);
const total = sum('agree') + sum('differ') + sum('unjudged') + sum('php') + sum('needServer');
const share = (key) => `${sum(key)} (${((100 * sum(key)) / total).toFixed(1)}%)`;
console.log(`${results.length} files, ${results.filter(({ differ }) => differ === 0).length} without a difference.`);
console.log(`${total} URLs: ${sum('agree')} agree, ${sum('differ')} differ, ${share('unjudged')} are unjudged,`);
console.log(`PHP would answer ${share('php')}, and another script, a listing or a proxy ${share('needServer')}.`);
process.exitCode = sum('differ') > 0 || total === 0 ? 1 : 0;
