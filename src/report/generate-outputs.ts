import { messageOf, UsageError } from '../model/errors.js';
import type { GenerateResult } from '../model/generate-result.js';
import { quote } from '../model/wording.js';
import { Destination } from './destination.js';
import { toJson } from './json.js';
import { requestsOf } from './requests.js';
import { PLAIN, terminalDisplay } from './display.js';

/**
 * Checks the formats before the run, and gives the function that writes its summary in each. Once the sitemaps are
 * published, a summary that cannot be written must not fail the run, so the function returns why instead of throwing.
 */
export function openSummaries(
  specs: readonly string[],
  { quiet = false } = {},
): (result: GenerateResult) => Promise<string[]> {
  const other = specs.find((spec) => !/^(text|json)(=|$)/i.test(spec));
  if (other !== undefined) throw new UsageError(`generate writes its summary as text or json, not as ${quote(other)}.`);
  const outputs = requestsOf(specs, { quiet }).map((request) => ({
    ...request,
    destination: new Destination(request.path),
  }));
  return async (result) => {
    const failures: string[] = [];
    for (const { name, path, destination } of outputs) {
      const text = name === 'json' ? `${toJson(result, 2)}\n` : await renderText(result, path);
      try {
        destination.write(text);
        destination.end();
      } catch (error) {
        if (!result.published) throw error;
        failures.push(messageOf(error));
      }
    }
    return failures;
  };
}

async function renderText(result: GenerateResult, path: string | undefined): Promise<string> {
  const { renderGenerated } = await import('./generate-text.js');
  return renderGenerated(result, path === undefined ? await terminalDisplay() : PLAIN);
}
