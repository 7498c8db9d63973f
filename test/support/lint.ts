import { EXAMPLE_NOW } from '../../src/checks/example.js';
import { lint } from './commands.js';
import { sandbox } from './sandbox.js';

export const NOW = EXAMPLE_NOW;

/** Lints one file with this content. */
export function lintText(content, options = {}, name = 'sitemap.xml') {
  return lint(sandbox().write(name, content), { now: NOW, ...options });
}

/** Lints a folder with these files. */
export function lintFolder(files, options = {}) {
  return lint(sandbox(files).dir, { now: NOW, ...options });
}
