import { STATUS_NAMES } from './rewrite-rules.js';
import type { Settings } from './scope.js';
import { type Directive, readSwitch, Refusal, splitWords, takeWords } from './syntax.js';

const IN_ALL = ['indexes', 'includes', 'followsymlinks', 'execcgi'];
const OPTIONS = [...IN_ALL, 'includesnoexec', 'symlinksifownermatch', 'multiviews'];

/** Notes a directive that is a plain setting. False for any other. */
export function readSetting(directive: Directive, settings: Settings): boolean {
  const { name, place: rule } = directive;
  const oneWord = (): string => takeWords(directive, 1)[0];
  switch (name) {
    case 'options':
      readOptions(directive, settings);
      return true;
    case 'directoryindex': {
      const names = splitWords(directive.text);
      const isOff = names.join(' ').toLowerCase() === 'disabled';
      settings.index = { value: isOff ? [] : [...(settings.index?.value ?? []), ...names], rule };
      return true;
    }
    case 'directoryindexredirect': {
      const word = oneWord().toLowerCase();
      settings.indexRedirect = { value: word === 'on' ? 302 : (STATUS_NAMES.get(word) ?? (+word || undefined)), rule };
      return true;
    }
    case 'directoryslash':
      settings.addsSlash = readSwitch(directive);
      return true;
    case 'fallbackresource':
      settings.fallback = { value: oneWord().toLowerCase() === 'disabled' ? undefined : oneWord(), rule };
      return true;
    case 'errordocument': {
      const [status, value = ''] = takeWords(directive, 2);
      if (!/^[1-5]\d\d/.test(status)) throw new Refusal(rule, `${status} is no status`);
      settings[`error ${parseInt(status, 10)}`] = { value, rule };
      return true;
    }
    case 'acceptpathinfo':
      settings.acceptsPathInfo = oneWord().toLowerCase() === 'on';
      return true;
    case 'checkspelling':
      settings.mendsSpelling = { value: readSwitch(directive), rule };
      return true;
    case 'authtype':
      settings.hasLogin = oneWord().toLowerCase() !== 'none';
      return /^(none|basic|digest)$/i.test(oneWord());
    default:
      return readContentSetting(directive, settings);
  }
}

/** The directives that say what a file is, and so whether a script runs it. */
function readContentSetting(directive: Directive, settings: Settings): boolean {
  const { name, place: rule } = directive;

  const [, verb, noun] = /^(add|remove|set|force)(?:output)?(handler|type|filter)$/.exec(name) ?? [];
  if (verb === undefined) return false;
  const isForAll = verb === 'set' || verb === 'force';
  const words: string[] = isForAll ? takeWords(directive, 1) : takeWords(directive, verb === 'add' ? 2 : 1, Infinity);
  const value = verb === 'remove' ? 'none' : (words.shift()?.toLowerCase() ?? '');
  for (const extension of isForAll ? ['*'] : words) {
    const key = `${noun as 'handler' | 'type' | 'filter'} ${extension.toLowerCase().replace(/^\./, '')}` as const;
    settings[key] = value === 'none' ? undefined : { value, rule };
  }
  return true;
}

function readOptions({ text, place: rule }: Directive, settings: Settings): void {
  const words = splitWords(text.toLowerCase());
  const signed = words.filter((word) => /^[+-]/.test(word));
  if (signed.length > 0 && signed.length < words.length - Number(/^(all|none)$/.test(words[0] ?? '')))
    throw new Refusal(rule, 'either all options start with + or -, or none does');
  if (signed.length < words.length) for (const option of OPTIONS) settings[`option ${option}`] = { value: false, rule };
  for (const word of words) {
    const name = word.replace(/^[+-]/, '');
    if (![...OPTIONS, 'runscripts'].includes(name) && !/^(all|none)$/.test(word))
      throw new Refusal(rule, `there is no option ${word}`);
    for (const option of name === 'all' ? IN_ALL : [name])
      settings[`option ${option}`] = { value: !word.startsWith('-'), rule };
  }
}
