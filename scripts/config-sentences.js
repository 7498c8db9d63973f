// How a trial of try-generators.js follows the sentences about JavaScript configs. Its configs have a property a line.
const FILE = String.raw`([\w./+-]+\.[cm]?[jt]s)\.(?= |$)`;
export const sentence = (text) => new RegExp(text.replace('FILE', FILE));
const lastKey = (path) => path.split('.').at(-1);

/** The printed line belongs to the first sentence that needs one. Later ones are looked for in the whole file. */
export function placeOf(setting, file) {
  const line = setting.file === file && !setting.followed ? setting.line : undefined;
  if (!setting.followed && !line) throw new Error(`No line of ${file} was printed.`);
  setting.followed = true;
  return { file, line };
}

/** Fills in what a remedy leaves to the user. */
export const filled = (value) => value.replace('<your domain>', 'www.shop.example');

const edits = (pattern, replacement) => (project, setting, file) =>
  project.edit(placeOf(setting, file), pattern, replacement);

export const CONFIG_SENTENCES = [
  [
    sentence(String.raw`Change the constant (\w+) to (.+?) in FILE`),
    (project, setting, name, value, file) =>
      edits(new RegExp(`(?<=const ${name} = ).*(?=;)`), filled(value))(project, setting, file),
  ],
  [/Or give that value to the variable \w+ for the build\./, () => {}],
  [
    sentence(String.raw`Add ('.+') to the list ([\w.]+) in FILE`),
    (project, setting, items, path, file) =>
      edits(new RegExp(`(?<=${lastKey(path)}: \\[)`), `${items}, `)(project, setting, file),
  ],
  [
    sentence(String.raw`Remove (\w+) from ([\w./+-]+), or give it the date on which each page last changed\.`),
    (project, setting, name, file) =>
      edits(new RegExp(`${name}: new Date\\(\\),?|<${name}>.*</${name}>`), '')(project, setting, file),
  ],
  [
    sentence(String.raw`Replace (\S+) with (.+?) in FILE`),
    (project, setting, old, origin, file) => edits(old, filled(origin))(project, setting, file),
  ],
  [
    sentence(String.raw`Change ([\w.]+) to (.+?) in FILE`),
    (project, setting, path, value, file) =>
      project.edit(placeOf(setting, file), new RegExp(`(?<=\\b${lastKey(path)}: ).*(?=,$)`, 'm'), () => filled(value)),
  ],
  [
    sentence(String.raw`Add (\w+: (?:(?! to ).)+) to ([\w.]+) in FILE`),
    (project, setting, code, path, file) =>
      project.edit(placeOf(setting, file), new RegExp(`(?<=\\b${lastKey(path)}: \\{)`), () => ` ${filled(code)},`),
  ],
  [
    sentence(String.raw`Add (\w+: (?:(?! to ).)+) to the options of (\w+)\(\) in FILE`),
    (project, setting, code, call, file) =>
      project.edit(placeOf(setting, file), new RegExp(`(?<=\\b${call}\\()(\\{)?`), (_, brace) =>
        brace ? `{ ${filled(code)},` : `{ ${filled(code)} }`,
      ),
  ],
  [
    sentence(String.raw`Add (\w+: (?:(?! to ).)+) to FILE`),
    (project, _, code, file) => project.edit({ file }, /(?=\}\)?;\n$)/, () => `  ${filled(code)},\n`),
  ],
  [
    sentence(String.raw`Remove ([\w.]+) from FILE`),
    (project, setting, path, file) =>
      project.edit(placeOf(setting, file), new RegExp(`\\b${lastKey(path)}: .*,$`, 'm'), ''),
  ],
];

/** For a sitemap in code that has `const site = '...'`, a list of paths, and `${site}${path}` for a URL. */
export const WRITTEN_SITEMAP_SENTENCES = [
  [
    sentence("Write each page's URL in ([\\w./+-]+) (with a slash|without a closing slash or \\.html)\\."),
    (project, setting, file, ending) => {
      const path = ending === 'with a slash' ? "path.replace(/[/]?$/, '/')" : "path.replace(/(?<=.)[/]$/, '')";
      edits('${path}', () => `\${${path}}`)(project, setting, file);
    },
  ],
  [
    sentence('Start each URL in ([\\w./+-]+) with (https://.+?)\\.(?= |$)'),
    (project, setting, file, site) =>
      edits(/(?<=const site = ).*(?=;)|\$\{site\}/, (old) => (old === '${site}' ? filled(site) : `'${filled(site)}'`))(
        project,
        setting,
        file,
      ),
  ],
  [
    sentence('Leave (/.+) out of FILE'),
    (project, _, paths, file) => paths.split(', ').forEach((path) => project.edit({ file }, `, '${path}'`, '')),
  ],
  [/The setting trailingSlash in \S+ decides where the pages are, not how they are listed\./, () => {}],
  [/(?:Next\.js|SvelteKit) does not apply .+? to the sitemap\./, () => {}],
];

/** A config with one property a line. Undefined ones are left out. */
export function objectText(properties, indent = '') {
  const lines = Object.entries(properties)
    .filter(([, value]) => value !== undefined)
    .map(
      ([key, value]) => `${indent}  ${key}: ${typeof value === 'object' ? objectText(value, `${indent}  `) : value},\n`,
    );
  return `{\n${lines.join('')}${indent}}`;
}
