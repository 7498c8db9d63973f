import type { OldUrl } from '../model/old-url.js';
import { csvRow } from './csv.js';

// The HTML report's script writes these rows too, so this file may use no part of Node.

// prettier-ignore
export const OLD_URL_COLUMNS = [
  'old_url', 'status', 'hops', 'final_url', 'verdict', 'expected_url', 'suggested_url', 'confidence', 'clicks',
] as const;

export function oldUrlRow({ url, finalUrl, expectedUrl, suggestedUrl, ...others }: OldUrl): string {
  const urls = { old_url: url, final_url: finalUrl, expected_url: expectedUrl, suggested_url: suggestedUrl };
  return csvRow(OLD_URL_COLUMNS, Object.assign(others, urls));
}
