const TOKEN = /\/\/.*|\/\*[^]*?\*\/|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`|\.{3}|[\w$]+|\S/g;
const STRING = /^(["'`])((?:(?!\$\{)[^])*)\1$/;

/** Gives the strings of a key, with `true` as "true". Empty if the key is absent, and undefined if code computes it. */
export type Declared = (key: string) => string[] | undefined;

/** The `config` that a script exports. The code is not run, so only literals are seen. */
export function readDeclared(code: string): Declared {
  // Bundlers move the export to the end, and may rename the variable.
  const listed = [...code.matchAll(/\bexport\s*\{([^{}]*)}/g)]
    .flatMap(([, names = '']) => names.split(','))
    .map((name) => name.trim().split(/\s+/))
    .find((words) => words.at(-1) === 'config')?.[0];
  const variable =
    listed === undefined
      ? 'export\\s+(?:const|let|var)\\s+config'
      : `(?:const|let|var)\\s+${listed.replace(/\W/g, '\\$&')}`;
  const start = [...code.matchAll(new RegExp(`\\b${variable}\\b[^=\\n]*=\\s*`, 'g'))].findLast(
    ({ index }) => !/^\s*(\/\/|\*)/.test(code.slice(code.lastIndexOf('\n', index) + 1, index)),
  );
  if (!start) return () => (listed ? undefined : []);
  const properties = splitObject(code.slice(start.index + start[0].length));
  const mayHaveMore = properties?.some(([first]) => first === '...' || first === '[') ?? true;
  return (key) => {
    const property = properties?.findLast(([name = '']) => (textOf(name) ?? name) === key);
    if (!property) return mayHaveMore ? undefined : [];
    const [, colon, ...value] = property;
    const end = value.indexOf('as');
    const texts = (end < 0 ? value : value.slice(0, end)).filter((token) => !'[,]'.includes(token)).map(textOf);
    return colon === ':' && texts.every((text) => text !== undefined) ? texts : undefined;
  };
}

/** The tokens of each property of the object literal that the code starts with, if it does. */
function splitObject(code: string): string[][] | undefined {
  if (!code.startsWith('{')) return undefined;
  const properties: string[][] = [[]];
  let depth = 0;
  for (const [token] of code.slice(1).matchAll(TOKEN)) {
    if (/^\/[/*]/.test(token)) continue;
    if ('{[('.includes(token)) depth++;
    if ('}])'.includes(token) && depth-- === 0) return properties;
    if (token === ',' && depth === 0) properties.push([]);
    else properties.at(-1)?.push(token);
  }
  return undefined;
}

function textOf(token: string): string | undefined {
  return token === 'true' || token === 'false' ? token : STRING.exec(token)?.[2]?.replace(/\\(.)/g, '$1');
}
