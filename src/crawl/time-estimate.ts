import { Counter } from '../model/counter.js';
import { counted, describeDuration } from '../model/wording.js';
import type { Pacer } from '../site/pacer.js';

/** What to tell the user before fetching starts. Undefined when no request will be made. */
export function timeEstimate(loads: { count: number; pacer: Pacer | undefined }[], noun: string): string | undefined {
  const counts = new Counter<Pacer>();
  for (const { count, pacer } of loads) if (pacer) counts.add(pacer, count);
  const servers = [...counts].map(([{ pace }, count]) => ({ ...pace, count, seconds: count / pace.rate }));
  const [slowest] = servers.sort((a, b) => b.seconds - a.seconds);
  if (!slowest) return undefined;
  const total = counts.total;
  const fetching = `Fetching ${counted(total, noun)}${servers.length > 1 ? ` from ${servers.length} servers` : ''}`;
  const each = servers.length > 1 ? ' each' : '';
  if (slowest.rate === Infinity) return `${fetching}, ${slowest.connections} at a time${each}, with no rate limit.`;
  const rate = `${Number(slowest.rate.toPrecision(3))} a second${each}`;
  return `${fetching} at ${rate} takes about ${describeDuration(slowest.seconds)}, or longer if a server is slow.`;
}
