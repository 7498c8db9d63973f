// Audits a small site with planted faults, served on loopback, and then generates the example shop's sitemaps.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { staticSite } from './static-site.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const SITE = join(ROOT, 'examples/demo/site');
const PUBLIC = 'https://www.shop.example';

async function sitemapctl(expectedCode, ...args) {
  console.log(`\n$ sitemapctl ${args.join(' ')}\n`);
  const child = spawn(process.execPath, ['bin/run.js', ...args], { cwd: ROOT, stdio: 'inherit' });
  const [code] = await once(child, 'close');
  if (code !== expectedCode) process.exitCode = 1;
}

const out = mkdtempSync(join(tmpdir(), 'sitemapctl-demo-'));
const server = createServer(staticSite(SITE)).listen(0, '127.0.0.1');
await once(server, 'listening');
const map = `${PUBLIC}=http://127.0.0.1:${server.address().port}`;
await sitemapctl(1, 'audit', PUBLIC, '--map', map, '--format', `html=${join(out, 'audit.html')}`);
server.close();

const shop = ['--config', 'examples/shop/sitemapctl.config.json', '--now', '2026-06-15T12:00:00Z'];
await sitemapctl(0, 'generate', 'examples/shop/catalog.ndjson', ...shop, '--out', join(out, 'shop'));
console.log(`\nThe HTML report and the generated sitemaps are in ${out}`);
