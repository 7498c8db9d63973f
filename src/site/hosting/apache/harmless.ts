/** Directives that change no status, no page and no header that bears on indexing. A `*` is any ending. */
const HARMLESS = [
  // Caching and compression
  'Expires* FileETag Deflate* Brotli* mod_gzip_* Cache* Filter* ModPagespeed* EnableSendfile EnableMMAP ContentDigest',
  'AddEncoding RemoveEncoding AddInputFilter SetInputFilter RemoveInputFilter RemoveOutputFilter H2*',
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

export function isHarmless(name: string): boolean {
  return HARMLESS_NAME.test(name);
}
