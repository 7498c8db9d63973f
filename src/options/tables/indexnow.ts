import { boolean, text } from '../kinds.js';
import { defineTable } from '../option.js';

/** How `submit` reaches IndexNow. */
export const INDEXNOW_OPTIONS = defineTable('indexNow', ['submit'], {
  key: { kind: text('<key>'), help: 'The IndexNow key. Default: the INDEXNOW_KEY environment variable.' },
  keyLocation: {
    kind: text('<url or path>'),
    help: "The key file's URL, or its path on every host. It covers only the URLs in its folder.",
  },
  endpoint: { kind: text('<url>'), help: 'Where to post.', default: 'https://api.indexnow.org/indexnow' },
  all: { kind: boolean(), help: 'Send every listed URL, not only those that changed.' },
});
