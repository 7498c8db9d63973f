// How a trial of try-generators.js follows the sentences about front matter, build commands, and configs that have a
// setting a line: TOML, YAML and Python.
import { filled, placeOf } from './config-sentences.js';

const FILE = String.raw`([\w./-]+\.(?:toml|ya?ml|py))\.(?= |$)`;
const sentence = (text) => new RegExp(text.replace('FILE', FILE));

/** A trial keeps its command in this file, so that a remedy can change it. */
export const builtBy = (command) => ({ 'build.sh': `${command}\n` });
export const BUILD = 'sh build.sh';

export const LINE_SENTENCES = [
  [
    sentence(String.raw`Change (\w+) to (.+?) in FILE`),
    (project, setting, key, value, file) =>
      project.edit(placeOf(setting, file), new RegExp(`(?<=^${key}(?::| =) ).*`, 'm'), () => filled(value)),
  ],
  [
    sentence(String.raw`Add (\w+ = .+?) at the top of FILE`),
    (project, _, code, file) => project.edit({ file }, /^/, () => `${filled(code)}\n`),
  ],
  [
    sentence(String.raw`Add (\w+(?::| =) (?:(?! to ).)+) to FILE`),
    (project, _, code, file) => project.edit({ file }, /$/, () => `${filled(code)}\n`),
  ],
  [
    sentence(String.raw`Add ((?:(?! to ).)+) to (\w+) in FILE`),
    (project, setting, items, key, file) =>
      project.edit(placeOf(setting, file), new RegExp(`(?<=^${key}(?::| =) \\[)`), `${items}, `),
  ],
  [
    /Build again with (.+?), without .+?\. Those override .+?, as .+? does\./,
    // The trials use no Bundler.
    (project, _, command) => project.write(builtBy(command.replace('bundle exec ', ''))),
  ],
  [
    /Add (.+?) to the front matter of each of these pages, starting with (\S+)\.(?= |$)/,
    (project, setting, code) => project.edit(setting, /(?<=^(?:---|\+\+\+)\n)/, `${code}\n`),
  ],
  [/The URLs then end in a slash, which the host must not remove\./, () => {}],
];

/** Cloudflare Pages, which redirects /a.html to /a. */
export const withoutHtml = (folder) => ({ 'wrangler.toml': `name = "shop"\npages_build_output_dir = "${folder}"\n` });

/** A config with one setting a line. Undefined ones are left out. */
export function linesText(settings, sign) {
  return Object.entries(settings)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}${sign} ${value}\n`)
    .join('');
}
