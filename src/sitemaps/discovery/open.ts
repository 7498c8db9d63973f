import { closeSync, createReadStream, openSync, readSync, statSync } from 'node:fs';
import { codeOf } from '../../model/errors.js';
import { headerOf } from '../../model/served.js';
import type { SitemapFile } from '../../model/sitemap-file.js';
import { adviseOnStatus, isGone } from '../../model/status.js';
import { STDIN } from '../../model/stdin.js';
import { quote } from '../../model/wording.js';
import { isGzip } from '../../parse/sniff.js';
import type { Chunks } from '../../parse/unpack.js';
import { ruleOf, type SiteResponse } from '../../site/answer.js';
import type { Web } from '../../site/web.js';
import { adviseOnLogin } from './advice.js';
import { readDelivery } from './delivery.js';
import { fetchSitemap, hasSitemapBody, SNIFFED_BYTES } from './fetch.js';
import type { SitemapSource } from './plan.js';

const CHUNK_BYTES = 1024 * 1024;
const scratch = Buffer.allocUnsafeSlow(CHUNK_BYTES);

export type Opened =
  | { state: 'open'; chunks: () => Chunks; http?: SitemapFile['http']; cut?: boolean; mappedPath?: string }
  /** A fault of the site. `problem` follows the sitemap's name in a sentence. */
  | { state: 'failing'; problem: string; gone: boolean; remedy?: string }
  /** It could not be looked at, which is no fault of the site. */
  | { state: 'unchecked'; reason: string };

export function readFileChunks(path: string): Chunks {
  return createReadStream(path, { highWaterMark: CHUNK_BYTES });
}

export async function openSitemap(
  web: Web,
  { path, url = '', answer, content, isPlainFile }: Omit<SitemapSource, 'site'>,
  maxBytes: number,
): Promise<Opened> {
  if (content) return { state: 'open', chunks: () => slices(content) };
  if (path === STDIN) return { state: 'open', chunks: () => process.stdin };
  if (path !== undefined) return isPlainFile ? { state: 'open', chunks: () => readPlainFile(path) } : openFile(path);

  // What was fetched ahead of its turn may have been cut at a lower limit.
  const isEnough = answer && !(answer.kind === 'response' && answer.truncated && answer.body.length <= maxBytes);
  const response = isEnough ? answer : await fetchSitemap(web, url, maxBytes);
  if (response.kind === 'unchecked') return { state: 'unchecked', reason: response.reason };
  const { status, redirects, body, truncated } = response;
  const mayHaveRule = (status >= 300 || redirects.length > 0) && web.reach(url) === 'folder';
  const rule = mayHaveRule ? ruleOf(await web.get(url, { maxBytes: 0 })) : undefined;
  if (status >= 300) {
    const { problem, ...rest } = diagnose(response);
    const remedy = [web.adviseOnMap(url), rest.remedy].filter(Boolean).join(' Otherwise: ') || undefined;
    return { state: 'failing', problem: rule === undefined ? problem : `${problem} (${rule})`, ...rest, remedy };
  }
  const undecodable = diagnoseEncoding(response);
  if (undecodable) return { state: 'failing', gone: false, ...undecodable };
  const http = {
    contentType: headerOf(response, 'content-type'),
    redirectedTo: redirects.length > 0 ? response.url : undefined,
    rule,
    delivery: readDelivery(response, Date.now()),
  };
  return {
    state: 'open',
    chunks: () => slices(body),
    http: response.path === undefined || rule !== undefined ? http : undefined,
    cut: truncated,
    mappedPath: response.path,
  };
}

function diagnose(response: SiteResponse): { problem: string; gone: boolean; remedy?: string } {
  const { url, status, location, redirects } = response;
  if (location !== undefined)
    return {
      problem: 'redirects in a loop, or too many times',
      gone: false,
      remedy: 'Remove the redirect rule that catches the sitemap.',
    };
  const hint = status === 401 || status === 403 ? ' (on a staging host, --header sends a login)' : '';
  const problem = `${redirects.length > 0 ? `redirects to ${url}, which ` : ''}answers ${status}${hint}`;
  if (hasSitemapBody(response)) return { ...diagnoseBody(response, problem), gone: false };
  const exempt = `Exempt the sitemap from the rule that redirects it to ${url}.`;
  const remedy = redirects.length > 0 ? (adviseOnLogin(url) ?? exempt) : adviseOnRefusal(status);
  return { problem, gone: isGone(status), remedy };
}

function adviseOnRefusal(status: number): string | undefined {
  const advice = adviseOnStatus(status);
  return status >= 500 ? `${advice} A sitemap that is built on request often runs out of time or memory.` : advice;
}

/** For a sitemap that comes with an error status. With status 200, an empty one would tell engines that no page is left. */
function diagnoseBody({ status, body }: SiteResponse, problem: string): { problem: string; remedy: string } {
  if (/<(?:[\w.-]+:)?loc[\s>]|^\s*https?:/.test(body.toString('utf8', 0, SNIFFED_BYTES))) {
    const remedy = `Make the server send status 200 with it. Engines do not read the body of a ${status}.`;
    return { problem: `${problem}, although its body is a sitemap`, remedy };
  }
  const remedy =
    status >= 500
      ? 'Build the sitemap ahead of time and serve it as a file. The server seems to give up on making it for each request. Keep the error status for as long as it is empty.'
      : 'Find out why it lists nothing, or take it out of the index or robots.txt.';
  return { problem: `${problem}, with an empty sitemap as its body`, remedy };
}

/** Undefined also for bytes that can be read in spite of their header, which is then file/content-encoding. */
function diagnoseEncoding(response: SiteResponse): { problem: string; remedy: string } | undefined {
  const { undecoded, body } = response;
  if (undecoded === undefined || (isGzip(body) ? undecoded !== 'gzip' : hasSitemapBody(response))) return undefined;
  const sent = `is sent with Content-Encoding ${quote(headerOf(response, 'content-encoding'))}`;
  if (undecoded === 'zstd' || undecoded === 'compress') {
    const remedy = 'Compress only in a way that Accept-Encoding names. Googlebot takes gzip, deflate and br.';
    return { problem: `${sent}, which the request did not accept`, remedy };
  }
  const remedy =
    'Send the whole file, with a Content-Encoding that names the compression it has, or none if it has none.';
  return { problem: `${sent}, but its bytes do not unpack as ${undecoded}`, remedy };
}

function openFile(path: string): Opened {
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) return { state: 'failing', problem: 'is a folder', gone: false };
    return { state: 'open', chunks: () => (stats.isFile() ? readPlainFile(path) : readFileChunks(path)) };
  } catch (error) {
    const code = codeOf(error) ?? 'unknown error';
    if (!['ENOENT', 'ENOTDIR', 'ENAMETOOLONG'].includes(code))
      return { state: 'unchecked', reason: `it cannot be opened (${code})` };
    return { state: 'failing', problem: `does not exist: there is no file ${path}`, gone: true };
  }
}

/** Reads without a stream, whose setup takes longer than a small file. Only a pipe or a device could block. */
function* readPlainFile(path: string): Generator<Buffer> {
  const descriptor = openSync(path, 'r');
  try {
    for (let length = readSync(descriptor, scratch); length > 0; length = readSync(descriptor, scratch))
      yield Buffer.from(scratch.subarray(0, length));
  } finally {
    closeSync(descriptor);
  }
}

function* slices(body: Buffer): Generator<Buffer> {
  for (let at = 0; at < body.length; at += CHUNK_BYTES) yield body.subarray(at, at + CHUNK_BYTES);
}
