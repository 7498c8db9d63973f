import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { findFreePort } from './free-port.js';

/** Runs php in a folder, and gives what it prints. */
export function runPhp(folder, args, input) {
  return execFileSync('php', args, { cwd: folder, input, encoding: 'utf8' });
}

/** Starts a program, and waits until it listens at `address`, which is as for `net.connect`. Gives a way to stop it. */
export async function startListener(command, args, folder, address) {
  const child = spawn(command, args, { cwd: folder, stdio: 'ignore' });
  const exited = once(child, 'exit');
  for (;;) {
    if (child.exitCode !== null) throw new Error(`${command} ended with ${child.exitCode} before it listened.`);
    const socket = connect(address);
    const isUp = await once(socket, 'connect').then(Boolean, () => false);
    socket.destroy();
    if (isUp) return () => (child.kill(), exited);
    await setTimeout(100);
  }
}

/** Serves a folder on a free port of loopback, with its `router.php`. */
export async function servePhp(folder) {
  const port = await findFreePort();
  const args = [
    '-d',
    'opcache.enable_cli=1',
    '-d',
    'opcache.revalidate_freq=0',
    '-S',
    `127.0.0.1:${port}`,
    'router.php',
  ];
  const stop = await startListener('php', args, folder, { host: '127.0.0.1', port });
  return { url: `http://127.0.0.1:${port}/`, stop };
}
