import { statSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import { UsageError } from '../model/errors.js';
import { formatNumber } from '../model/wording.js';
import { MAX_RECORD_LENGTH, openInput } from '../records/input.js';
import { JsonLogReader } from './json-log-line.js';
import { parseCombined, type Request } from './log-line.js';
import { withoutPrefix } from './log-prefix.js';

/** Servers refuse a request line or a header of more than 8 to 32 KB. */
const MAX_LINE_LENGTH = 64 * 1024;
/** A file whose first megabyte has no request is no log, however long it goes on. */
const TRIAL_LENGTH = 2 ** 20;
/** This many unreadable lines are always tolerated, since a crash or a rotation cuts lines in two. */
const FEW_LINES = 5;
const JSON_START = /^(\[\s*)?\{/;

const NO_LOG = 'is not an access log: no line is in the combined format, or JSON with a time, a URL and a status.';
const NO_AGENTS = 'has no user agents, so Googlebot cannot be told from other visitors. Log in the combined format.';
const CONVERT = 'Convert it to JSON lines with "time", "url", "status" and "user_agent".';
/** This many characters of a refused file are searched for the signs of `OTHER_FORMATS`. */
const START_LENGTH = 4096;
const OTHER_FORMATS = [
  {
    sign: /^#Fields:|^\d{4}-\d\d-\d\d\s\d\d:\d\d:\d\d\s(\S+\s){0,2}\d+(\.\d+){3}\s(GET|HEAD|POST)\s/m,
    fault: `is a W3C extended log, as IIS and CloudFront write, which is not read. ${CONVERT}`,
  },
  {
    sign: /^(\w+ )?(\d{4}-\S+Z )?[\w/-]+ \S+:\d+ \S+ (-?[\d.]+ ){3}/m,
    fault: `is the log of an AWS load balancer (ALB or ELB), which is not read. ${CONVERT}`,
  },
  {
    sign: /^(\[\n|\[?\{\n|\[\{.{4000})/,
    fault: `is one JSON document, and not a request to a line. Convert it with: jq -c '[.] | flatten[]'`,
  },
];

export interface LineCounts {
  lines: number;
  oddLines: number;
}

/** Calls `onRequest` for each request in a log, plain or gzipped. Empty lines are not counted. */
export async function readLog(
  path: string,
  onRequest: (request: Request) => void,
  { signal, onLines }: { signal?: AbortSignal; onLines?: (lines: number) => void },
): Promise<LineCounts> {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UsageError(`${path} is a folder. Give --logs once for each file in it.`);
  }
  const { name, bytes } = await openInput(path, signal);
  const json = new JsonLogReader();
  const counts = { lines: 0, oddLines: 0, withAgent: 0 };
  const ofGooglebot = { read: 0, odd: 0 };
  const count = (request: Request | undefined): void => {
    counts.lines++;
    if (!request) counts.oddLines++;
    else {
      if (request.agent !== undefined) counts.withAgent++;
      onRequest(request);
    }
  };
  let start = '';
  const take = (text: string): void => {
    const line = withoutPrefix(text.trim());
    if (line === '') return;
    if (start.length < START_LENGTH) start += `${line.slice(0, START_LENGTH)}\n`;
    const requests = JSON_START.test(line)
      ? json.parse(line)
      : [line.length > MAX_LINE_LENGTH ? undefined : parseCombined(line)];
    requests.forEach(count);
    if (line.includes('Googlebot')) ofGooglebot[requests.some((request) => request?.agent) ? 'read' : 'odd']++;
  };
  const requireLog = (): void => {
    if (counts.withAgent > 0) return;
    // The line is not quoted, since it may hold a visitor's address.
    const fault =
      counts.lines > counts.oddLines ? NO_AGENTS : OTHER_FORMATS.find(({ sign }) => sign.test(start))?.fault;
    throw new UsageError(`${name} ${fault ?? NO_LOG}`);
  };

  // A log holds whatever bytes visitors sent, so one that is not UTF-8 is no reason to stop.
  const decoder = new StringDecoder();
  let [rest, size] = ['', 0];
  for await (const chunk of bytes) {
    // A log that is emptied while the server writes to it starts with as many NULs as it had bytes.
    const text = decoder.write(chunk).replace(/\0+/g, '\n');
    const lines = (rest + text).split('\n');
    rest = lines.pop()?.slice(0, MAX_RECORD_LENGTH) ?? '';
    for (const line of lines) take(line);
    if ((size += text.length) > TRIAL_LENGTH + rest.length) requireLog();
    onLines?.(counts.lines);
  }
  take(rest);
  if (counts.lines > 0) requireLog();
  // Pages would be called never crawled only because their lines went unread.
  if (ofGooglebot.odd > Math.max(ofGooglebot.read, FEW_LINES)) {
    throw new UsageError(
      `${name} mixes formats: ${formatNumber(ofGooglebot.odd)} lines that name Googlebot cannot be read, and ${formatNumber(ofGooglebot.read)} can. Log in the combined format or as JSON lines.`,
    );
  }
  return counts;
}
