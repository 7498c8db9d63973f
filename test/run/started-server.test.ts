import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { audit } from '../support/commands.js';
import { counts } from '../support/findings.js';
import { listed } from '../support/hosting.js';
import { built, sandbox } from '../support/sandbox.js';
import { serve } from '../support/server.js';
import { UK } from '../support/shop.js';
import { HAS_SHELL, HAS_SIGNALS } from '../support/system.js';

const SERVER = `
const { readFileSync, writeFileSync } = require('node:fs');
const [port, mode] = process.argv.slice(2);
require('node:http').createServer((request, response) => {
  if (mode === 'by-name' && request.headers.host !== 'www.shop.example') return request.socket.destroy();
  if (request.url === '/gone/' && mode === 'crash') return console.error('out of memory'), process.exit(7);
  if (request.url === '/gone/' && mode === 'hang') return writeFileSync(__dirname + '/asked', '');
  try { response.end(readFileSync(__dirname + '/dist' + request.url.replace(/\\/$/, '/index.html'))); }
  catch { response.writeHead(404).end(); }
}).listen(port, '127.0.0.1');`;

/** As task runners do, it starts the server in a process group of its own, and does not pass signals on. */
const RUNNER = `require('node:child_process').spawn(process.execPath, [__dirname + '/server.cjs', ...process.argv.slice(2)], { detached: true, stdio: 'inherit' })
  .on('exit', (code) => process.exit(code));`;

async function prepare(mode = '') {
  const box = sandbox({ ...listed('dist', ['', 'gone/'], ['']), 'server.cjs': SERVER, 'runner.cjs': RUNNER });
  const { url, close } = await serve();
  close();
  const start = `"${process.execPath}" "${box.path('runner.cjs')}" ${new URL(url).port} ${mode}`;
  const isUp = () =>
    fetch(url).then(
      () => true,
      () => false,
    );
  return { box, url, start, isUp, options: { map: { [UK]: url }, start } };
}

it('starts the server, audits it, and ends it with all that it started', async () => {
  const { options, isUp } = await prepare();
  const listeners = process.listenerCount('SIGINT');
  expect(counts(await audit(UK, options), 'error')).toEqual({ 'page/status': 1 });
  expect([await isUp(), process.listenerCount('SIGINT')]).toEqual([false, listeners]);
});

it('waits for a server that hangs up on any name but the public one', async () => {
  expect(counts(await audit(UK, (await prepare('by-name')).options), 'error')).toEqual({ 'page/status': 1 });
});

it.runIf(HAS_SHELL).each([
  ['echo no build >&2; exit 3', 60, /exited with code 3 before http\S+ answered. Its last output:\n {2}no build$/],
  ['echo compiling; sleep 30', 0.5, /did not answer within .* Its last output:\n {2}compiling$/],
])('gives up on %j', async (start, startTimeout, message) => {
  await expect(audit(UK, { ...(await prepare()).options, start, startTimeout })).rejects.toThrow(message);
});

it('gives no result when the server dies on the way', async () => {
  await expect(audit(UK, (await prepare('crash')).options)).rejects.toThrow(/code 7 during the audit[^]*out of memory/);
});

it('refuses to start when the port is taken, or when no local address is named', async () => {
  const { box, options } = await prepare();
  const start = `touch "${box.path('ran')}"`;
  await expect(audit(UK, { ...options, start, map: { [UK]: (await serve()).url } })).rejects.toThrow(
    /answers before --start has run/,
  );
  await expect(audit(box.path('dist'), { start })).rejects.toThrow(/needs the local address/);
  expect(existsSync(box.path('ran'))).toBe(false);
});

it.runIf(HAS_SIGNALS).each([
  ['SIGINT', 130],
  ['SIGHUP', null],
])('ends the server on %s', async (signal, code) => {
  const { box, url, start, isUp } = await prepare('hang');
  const child = spawn(process.execPath, [built('bin/run.js'), 'audit', UK, '--map', `${UK}=${url}`, '--start', start], {
    cwd: box.dir,
    stdio: 'ignore',
  });
  await vi.waitFor(() => expect(existsSync(box.path('asked'))).toBe(true), 20_000);
  child.kill(signal);
  expect((await once(child, 'exit'))[0]).toBe(code);
  await vi.waitFor(async () => expect(await isUp()).toBe(false));
});

describe.runIf(process.platform === 'linux')('a daemon', () => {
  /** It leaves its parent, its session and its environment behind, and does not end when it is asked to. */
  const daemon = (box) =>
    `(setsid env -i sh -c 'trap "" TERM; echo $$ > ${box.path('pid')}; exec sleep 60' >/dev/null 2>&1 &); until [ -s ${box.path('pid')} ]; do sleep 0.05; done`;
  const isAlive = (pid) => existsSync(`/proc/${pid}`) && !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));

  it('is ended after the audit, and the daemon of another run is not', async () => {
    const [own, other] = [await prepare(), await prepare('hang')];
    const stop = new AbortController();
    const start = `${daemon(other.box)}; ${other.start}`;
    const otherRun = audit(UK, { ...other.options, start, signal: stop.signal });
    onTestFinished(() => stop.abort());
    await vi.waitFor(() => expect(existsSync(other.box.path('asked'))).toBe(true), 20_000);
    const living = () => [own, other].map(({ box }) => isAlive(Number(box.read('pid'))));

    await audit(UK, { ...own.options, start: `${daemon(own.box)}; ${own.start}` });
    expect(living()).toEqual([false, true]);
    stop.abort();
    await otherRun;
    expect(living()).toEqual([false, false]);
  }, 60_000);

  it('is ended when the command fails', async () => {
    const { box, options } = await prepare();
    await expect(audit(UK, { ...options, start: daemon(box) })).rejects.toThrow('in the foreground');
    expect(isAlive(Number(box.read('pid')))).toBe(false);
  });
});
