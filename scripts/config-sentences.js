// How a trial of try-generators.js follows the sentences about JavaScript configs. Its configs have a property a line.
const FILE = String.raw`([\w./+-]+\.[cm]?[jt]s)\.(?= |$)`;
const sentence = (text) => new RegExp(text.replace('FILE', FILE));
const lastKey = (path) => path.split('.').at(-1);

/** The printed line belongs to the first sentence that needs one. Later ones are looked for in the whole file. */
function placeOf(setting, file) {
  const line = setting.file === file && !setting.followed ? setting.line : undefined;
  if (!setting.followed && !line) throw new Error(`No line of ${file} was printed.`);
  setting.followed = true;
  return { file, line };
}

/** Fills in what a remedy leaves to the user. */
export const filled = (value) => value.replace('<your domain>', 'www.shop.example');

export const CONFIG_SENTENCES = [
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

/** A config with one property a line. Undefined ones are left out. */
export function objectText(properties, indent = '') {
  const lines = Object.entries(properties)
    .filter(([, value]) => value !== undefined)
    .map(
      ([key, value]) => `${indent}  ${key}: ${typeof value === 'object' ? objectText(value, `${indent}  `) : value},\n`,
    );
  return `{\n${lines.join('')}${indent}}`;
}
