import { type Directive, readSwitch, Refusal, takeWords } from './syntax.js';

/** Directives that change no status, no page and no header that bears on indexing. A `*` is any ending. */
const HARMLESS = [
  // Caching and compression
  'Expires* FileETag Deflate* Brotli* mod_gzip_* Cache* Filter* ModPagespeed* EnableSendfile EnableMMAP ContentDigest',
  'AddOutputFilterByType AddEncoding RemoveEncoding AddInputFilter SetInputFilter RemoveInputFilter RemoveOutputFilter H2*',
  // The language and charset that a file is labelled with
  'AddDefaultCharset AddCharset RemoveCharset Charset* AddLanguage RemoveLanguage DefaultLanguage DefaultType',
  'LanguagePriority ForceLanguagePriority',
  // The look of directory listings and error pages
  'Index* AddIcon* AddAlt* AddDescription DefaultIcon HeaderName ReadmeName ServerSignature',
  // Settings for scripts
  'php_* suPHP_* lsapi_* Fcgid* CGIPassAuth CGIVar PassEnv RequestHeader RLimit* LimitRequestBody LimitXMLRequestBody',
  'SSI* SSLOptions',
  // Where passwords are kept, and firewalls that are switched off or tuned
  'AuthName AuthUserFile AuthGroupFile AuthBasic* AuthDigest* AuthDBM* AuthLDAP* Authz*',
  'SecFilterEngine SecFilterScanPOST SecRuleEngine SecRuleRemove* SecRequestBody*',
  'DirectoryCheckHandler CheckCaseOnly CheckBasenameMatch',
];
const HARMLESS_NAME = new RegExp(`^(${HARMLESS.join(' ').replaceAll('*', '\\w*').replaceAll(' ', '|')})$`, 'i');

export function isHarmless({ name, text }: Directive): boolean {
  // These filters change a page.
  return HARMLESS_NAME.test(name) && !(name.includes('filter') && /\b(includes|substitute|sed)\b/i.test(text));
}

/** The least and most arguments of those that nearly every file has. */
const ARGUMENTS = new Map<string, [number, number]>([
  ['adddefaultcharset', [1, 1]],
  ['addcharset', [2, Infinity]],
  ['addencoding', [2, Infinity]],
  ['addoutputfilterbytype', [2, Infinity]],
  ['authname', [1, 1]],
  ['expiresbytype', [2, 2]],
  ['expiresdefault', [1, 1]],
  ['serversignature', [1, 1]],
]);
/** As in `access plus 1 month`, the long form beside `A3600`. Apache reads only the first letters of each word. */
const EXPIRY = /^\s*[nam]\S*(\s+p\S*)?(\s+\d\S*\s+(y|mo|w|d|h|mi|s)\S*)*\s*$/i;

/** A mistake in such a directive still takes the site down. Throws a `Refusal`. */
export function checkHarmless(directive: Directive): void {
  const { name, place } = directive;
  if (name === 'expiresactive') readSwitch(directive);
  const counts = ARGUMENTS.get(name);
  const last = counts && takeWords(directive, ...counts).at(-1);
  if (last !== undefined && name.startsWith('expires') && !/^[AM]/.test(last) && !EXPIRY.test(last))
    throw new Refusal(place, `"${last}" is no time of expiry`);
}
