import { onTestFinished } from 'vitest';
import { Web } from '../../src/site/web.js';

/** A `Web` that is closed when the test ends, and a short way to ask it. */
export function webFor(targets, options = {}, offline = false) {
  const web = new Web(options, { targets: [targets].flat(), offline });
  onTestFinished(() => web.close());
  return { web, get: (url, more = {}) => web.get(url, { maxBytes: 100_000, ...more }) };
}
