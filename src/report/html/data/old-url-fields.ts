import type { Confidence, OldUrl } from '../../../model/old-url.js';

// The fields of an old URL are stored as the message of its row, since the URLs in a message are kept as short patches.
// Its URL and its clicks are those of the row's page, and its verdict is that of the list.

const SEPARATOR = '\t';

export function joinFields({ status, hops, finalUrl, expectedUrl, suggestedUrl, confidence }: OldUrl): string {
  return [status, hops, finalUrl, expectedUrl, suggestedUrl, confidence]
    .map((field) => String(field ?? '').replaceAll(SEPARATOR, '%09'))
    .join(SEPARATOR);
}

export function splitFields(message: string): Omit<OldUrl, 'url' | 'verdict' | 'clicks'> {
  const fields = message.split(SEPARATOR).map((field) => field || undefined);
  const [status, hops] = fields.map((field) => (field === undefined ? undefined : Number(field)));
  const [, , finalUrl, expectedUrl, suggestedUrl, confidence] = fields;
  return { status, hops, finalUrl, expectedUrl, suggestedUrl, confidence: confidence as Confidence | undefined };
}
