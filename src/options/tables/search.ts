import { splitLogHost } from '../../model/log-host.js';
import { file, type Kind, list } from '../kinds.js';
import { defineTable } from '../option.js';
import { type Rebase, rebasePath } from '../paths.js';

const paths = (helpValue: string, rebase: Rebase): Kind<string[]> => ({ ...list(helpValue), rebase });

const rebaseLog: Rebase = (spec, folder) => {
  const { host, path } = splitLogHost(spec);
  return (host === undefined ? '' : `${host}=`) + rebasePath(path, folder);
};

/** What Google did with the site. All of it is read from files. */
export const SEARCH_OPTIONS = defineTable('search', ['lint', 'audit'], {
  searchConsole: {
    kind: paths('<export>', rebasePath),
    help: 'A Search Console export of Performance or Page indexing: zip, xlsx or CSV, in any language.',
  },
  logs: {
    kind: paths('[<host>=]<file>', rebaseLog),
    help: "An access log to find Googlebot's requests in: combined format or JSON lines, plain or gzipped.",
  },
  crawlerRanges: {
    kind: file(),
    help: "Google's common-crawlers.json. Log lines that claim to be Googlebot from other addresses are ignored.",
  },
});
