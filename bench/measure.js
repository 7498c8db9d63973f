import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';

/** Resident memory of a process and all its descendants. Linux only; 0 elsewhere. */
function megabytesOf(pid) {
  try {
    const children = readdirSync(`/proc/${pid}/task`).flatMap((task) => {
      return readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').split(' ').filter(Boolean);
    });
    const own = Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) / 1024;
    return children.reduce((sum, child) => sum + megabytesOf(child), own);
  } catch {
    return 0;
  }
}

/** Wall time, peak memory and output of a command that must end with `code`. */
export async function measure(command, args, { code = 0, cwd } = {}) {
  // Loading extra certificates can double the time that Node takes to start.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
  const start = performance.now();
  const child = spawn(command, args.map(String), { cwd, env, stdio: ['ignore', 'pipe', 'pipe'] });
  let megabytes = 0;
  const watch = setInterval(() => (megabytes = Math.max(megabytes, megabytesOf(child.pid))), 50);
  const [[status], stdout, stderr] = await Promise.all([
    once(child, 'close'),
    text(child.stdout),
    text(child.stderr),
  ]).finally(() => clearInterval(watch));
  if (status !== code)
    throw new Error(`${command} ${args.slice(0, 3).join(' ')} exited ${status}: ${stderr.slice(-500)}`);
  return { seconds: (performance.now() - start) / 1000, megabytes, stdout };
}

/** Runs the two in turn, and gives the round with the median ratio. */
export async function paired(rounds, first, second) {
  const results = [];
  for (let round = 0; round < rounds; round++) {
    const [a, b] = [await first(), await second()];
    results.push({ a, b, ratio: a.seconds / b.seconds });
  }
  return results.sort((x, y) => x.ratio - y.ratio)[rounds >> 1];
}
