import http from 'node:http';
import https from 'node:https';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { UsageError } from '../model/errors.js';
import { isPrivateHost } from '../model/hosts.js';
import { parseAddress } from '../model/url.js';
import { counted } from '../model/wording.js';
import { DEFAULTS } from '../options/definitions.js';
import type { AuditOptions } from '../options/types.js';
import { UrlMap } from '../site/url-map.js';
import { ProcessTree } from './process-tree.js';

const POLL_MS = 200;
const LAST_OUTPUT = { characters: 8000, lines: 20 };
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

type Ask = (url: string, signal: AbortSignal) => Promise<number | undefined>;

/** Runs `work` while the server of `--start` is up. `death` is aborted when the server ends. */
export async function withStartedServer<T>(
  command: string,
  targets: readonly string[],
  options: AuditOptions,
  death: AbortController,
  work: () => Promise<T>,
): Promise<T> {
  const urls = findServerUrls(targets, options);
  const { routes } = new UrlMap(options.map);
  // A server with virtual hosts may hang up on any name but the public one.
  const ask: Ask = async (url, signal) => {
    const prefix = routes.find(({ source }) => source === url)?.prefix;
    return (
      (await askStatus(url, signal)) ?? (prefix ? askStatus(url, signal, { host: new URL(prefix).host }) : undefined)
    );
  };
  for (const url of urls) {
    if ((await ask(url, AbortSignal.timeout(2000))) === undefined) continue;
    throw new UsageError(
      `${url} answers before --start has run, so another server would be audited. Stop that one, or use another port.`,
    );
  }

  const server = new StartedServer(command, death);
  const signal = AbortSignal.any([death.signal, ...(options.signal ? [options.signal] : [])]);
  try {
    const seconds = options.startTimeout ?? DEFAULTS.startTimeout;
    options.onProgress?.({ stage: 'sitemaps', done: 0, notice: `Waiting for ${urls.join(' and ')} to answer.` });
    const silent = await findSilent(urls, ask, signal, seconds);
    options.signal?.throwIfAborted();
    server.throwIfDead(`before ${silent ?? 'it'} answered`);
    if (silent !== undefined) {
      throw server.failure(
        `${silent} did not answer within ${counted(seconds, 'second')} of --start. Check the port, or raise --start-timeout.`,
      );
    }
    const result = await work();
    if (!options.signal?.aborted) server.throwIfDead('during the audit');
    return result;
  } finally {
    await server.stop();
  }
}

/**
 * The URLs at which the started server must answer. Those are the private ones among the targets and the destinations
 * of `--map`. If there are none, any destination counts, since a local server may have a public name.
 */
function findServerUrls(targets: readonly string[], { map }: AuditOptions): string[] {
  const mapped = new UrlMap(map);
  const direct = targets.flatMap((target) => parseAddress(target) ?? []).filter(({ href }) => !mapped.routeOf(href));
  const sources = mapped.routes.flatMap(({ kind, source }) => (kind === 'http' ? source : []));
  const all = [...sources, ...direct.map(({ href }) => href)];
  const local = all.filter((url) => isPrivateHost(new URL(url).hostname));
  if (local.length + sources.length > 0) return [...new Set(local.length > 0 ? local : sources)];
  const site = direct[0]?.origin ?? '<public URL>';
  throw new UsageError(
    `--start needs the local address of its server, as in: sitemapctl audit ${site} --map ${site}=http://localhost:3000`,
  );
}

/** The first URL that has not answered when the time is up or the signal comes. */
async function findSilent(
  urls: readonly string[],
  ask: Ask,
  signal: AbortSignal,
  seconds: number,
): Promise<string | undefined> {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), Math.min(seconds * 1000, 2 ** 31 - 1));
  const either = AbortSignal.any([signal, patience.signal]);
  try {
    for (const url of urls) {
      // A gateway's error means that the proxy is up, and the app behind it not yet.
      while ([undefined, 502, 503, 504].includes(await ask(url, either))) {
        if (either.aborted) return url;
        await sleep(POLL_MS);
      }
    }
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}

function askStatus(
  url: string,
  signal: AbortSignal,
  headers: http.OutgoingHttpHeaders = {},
): Promise<number | undefined> {
  return new Promise((resolve) => {
    // This only asks whether the server is up, and sends no secret. The audit checks the certificate later.
    const settings = { signal, headers, agent: false, rejectUnauthorized: false };
    const request = (url.startsWith('https:') ? https : http).get(url, settings, (response) => {
      resolve(response.statusCode);
      response.on('error', () => undefined).destroy();
    });
    request.on('error', () => resolve(undefined));
  });
}

/** A shell command that is meant to keep running, and that never outlives this process. */
class StartedServer {
  readonly #tree: ProcessTree;
  readonly #release: () => void;
  #output = '';

  constructor(
    command: string,
    private readonly death: AbortController,
  ) {
    const tree = (this.#tree = new ProcessTree(command));
    const { child } = tree;
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text: string) => {
        this.#output = (this.#output + text).slice(-LAST_OUTPUT.characters);
      });
    }
    child.on('error', (error) => death.abort(`could not be run (${error.message})`));
    child.on('exit', (code, signal) => {
      // Its last output may still be in the pipes.
      setTimeout(() => death.abort(signal ? `was ended by ${signal}` : `exited with code ${code ?? 0}`), 50);
    });

    // The server is in a process group of its own, so Ctrl-C in the terminal does not reach it. If nothing else handles
    // the signal, this process would end and leave the server running. So kill it, and raise the signal again.
    const onSignal = (signal: NodeJS.Signals): void => {
      if (process.listenerCount(signal) > 1) return;
      tree.kill();
      this.#release();
      // Windows reports a closed console as SIGHUP, but cannot send that signal.
      process.kill(process.pid, process.platform === 'win32' ? 'SIGTERM' : signal);
    };
    for (const signal of SIGNALS) process.on(signal, onSignal);
    process.on('exit', tree.kill);
    this.#release = () => {
      for (const signal of SIGNALS) process.off(signal, onSignal);
      process.off('exit', tree.kill);
      child.stdout.destroy();
      child.stderr.destroy();
    };
  }

  throwIfDead(when: string): void {
    if (!this.death.signal.aborted) return;
    const reason = String(this.death.signal.reason);
    const advice = reason.endsWith('code 0') ? ' It must keep running in the foreground.' : '';
    throw this.failure(`The command of --start ${reason} ${when}.${advice}`);
  }

  failure(message: string): UsageError {
    const lines = stripVTControlCharacters(this.#output)
      .split(/[\r\n]+/)
      .filter((line) => line.trim());
    const last = lines.slice(-LAST_OUTPUT.lines).map((line) => `\n  ${line}`);
    return new UsageError(`${message} ${last.length > 0 ? `Its last output:${last.join('')}` : 'It printed nothing.'}`);
  }

  async stop(): Promise<void> {
    await this.#tree.end();
    this.#release();
  }
}
