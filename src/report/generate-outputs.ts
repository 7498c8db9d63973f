import { UsageError } from '../model/errors.js';
import type { GenerateResult } from '../model/generate-result.js';
import { quote } from '../model/wording.js';
import { Destination } from './destination.js';
import { toJson } from './json.js';
import { PLAIN, requestsOf, terminalDisplay } from './outputs.js';

/** Checks the formats before the run, and gives the function that writes its summary in each. */
export function openSummaries(specs: readonly string[]): (result: GenerateResult) => Promise<void> {
  const other = specs.find((spec) => !/^(text|json)(=|$)/i.test(spec));
  if (other !== undefined) throw new UsageError(`generate writes its summary as text or json, not as ${quote(other)}.`);
  const outputs = requestsOf(specs).map((request) => ({ ...request, destination: new Destination(request.path) }));
  return async (result) => {
    for (const { name, path, destination } of outputs) {
      if (name === 'json') destination.write(`${toJson(result, 2)}\n`);
      else {
        const { renderGenerated } = await import('./generate-text.js');
        destination.write(renderGenerated(result, path === undefined ? await terminalDisplay() : PLAIN));
      }
      destination.end();
    }
  };
}
