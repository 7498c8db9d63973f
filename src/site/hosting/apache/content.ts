import { readFileSync } from 'node:fs';
import { extname, posix } from 'node:path';
import type { HeaderLine } from '../host.js';
import { isScript } from '../server-side.js';
import type { Settings } from './scope.js';
import type { Setting, Visit } from './visit.js';

/** Matches a handler, type or filter that runs a file, so that the page is not the file's content. */
const RUNS_CODE = /^(?!text\/).*(cgi|^proxy:|python|perl|wsgi|lua|substitute|type-map|send-as-is|imap-file)/;
/** Handlers that change a file only if it contains their opening tag, each with that tag. */
const MARKED_CODE: [RegExp, string][] = [
  [/^(?!text\/).*php/, '<?'],
  [/includes|server-parsed/, '<!--#'],
];

/** `a.en.html` has two, and Apache heeds each. */
function extensionsOf(filename: string): string[] {
  return posix.basename(filename).toLowerCase().split('.').slice(1);
}

/** The handler, type or filter of the file. One for all files wins, and then that of the last extension. */
export function findSetting(
  kind: 'handler' | 'type' | 'filter',
  settings: Settings,
  visit: Visit,
): Setting<string> | undefined {
  const keys = ['*', ...extensionsOf(visit.filename).reverse()];
  return keys.map((key) => settings[`${kind} ${key}`]).find(Boolean);
}

/** Names what would run the file as a script. Undefined if the file is sent as it is. */
export function findScript(file: string, settings: Settings, visit: Visit): string | undefined {
  // Without the file's name, so that the pages of a whole site count under one reason.
  if (isScript(file)) return `a ${extname(file).toLowerCase()} file`;
  const handler = visit.forced ?? findSetting('handler', settings, visit) ?? findSetting('type', settings, visit);
  const changesPage = (name: string): boolean =>
    RUNS_CODE.test(name) || MARKED_CODE.some(([kind, mark]) => kind.test(name) && readFileSync(file).includes(mark));
  const running = [handler, findSetting('filter', settings, visit)].find((one) => one && changesPage(one.value));
  return running && `${running.value} at ${running.rule}`;
}

/** The type that a rule gives the file. */
export function findType(settings: Settings, visit: Visit): HeaderLine[] {
  const last = extensionsOf(visit.filename).at(-1) ?? '';
  const type = visit.forced ?? settings['type *'] ?? settings[`type ${last}`];
  return type?.value.includes('/') ? [{ name: 'content-type', ...type }] : [];
}
