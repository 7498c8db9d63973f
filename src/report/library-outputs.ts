import type { GenerateResult } from '../model/generate-result.js';
import { quote } from '../model/wording.js';
import type { Config } from '../options/types.js';
import { openSummaries } from './generate-outputs.js';
import { type ReportRequest, requestsOf } from './requests.js';

type Formatted = Pick<Config, 'format'>;

const WARNING = { code: 'SITEMAPCTL_FORMAT' };
const WITH_PATH = /^[^=]+=(?!-$)./s;

/** The reports that `options.format` gives a path. */
export function listLibraryReports(options: Formatted): ReportRequest[] {
  const advice = 'The library prints nothing, so a report needs a path: "json=result.json".';
  const remark = (sentence: string): void => process.emitWarning(sentence, WARNING);
  return requestsOf(writableSpecs(options, WITH_PATH, advice), { quiet: true }).map((one) => ({ ...one, remark }));
}

/** Runs `work`, and writes the summaries of `generate` that have a path. */
export async function withSummaries(options: Formatted, work: () => Promise<GenerateResult>): Promise<GenerateResult> {
  const specs = writableSpecs(
    options,
    /^(text|json)=(?!-$)./is,
    'generate() writes "text=<path>" and "json=<path>" only.',
  );
  const summarize = openSummaries(specs, { quiet: true });
  const result = await work();
  for (const failure of await summarize(result)) process.emitWarning(failure, WARNING);
  return result;
}

/** The others get a warning and no error, because programs pass on the config that they share with the command line. */
function writableSpecs({ format = [] }: Formatted, writable: RegExp, advice: string): string[] {
  const specs = [format].flat();
  const ignored = specs.filter((spec) => !writable.test(spec)).map((spec) => quote(spec));
  if (ignored.length > 0) {
    const message = `sitemapctl ignores the format ${ignored.join(' and ')}. ${advice}`;
    process.emitWarning(message, WARNING);
  }
  return specs.filter((spec) => writable.test(spec));
}
