import { archiveLeak } from './archive/leak.js';
import { archivePriority } from './archive/priority.js';
import { catalogExcludedListed } from './catalog/excluded-listed.js';
import { catalogMismatch } from './catalog/mismatch.js';
import { catalogMissing } from './catalog/missing.js';
import { catalogRemovedListed } from './catalog/removed-listed.js';
import { catalogUnknown } from './catalog/unknown.js';
import { dataDrop } from './change/data-drop.js';
import { lastmodBackwards } from './change/lastmod-backwards.js';
import { lastmodChurn } from './change/lastmod-churn.js';
import { lastmodNotUpdated } from './change/lastmod-not-updated.js';
import { lastmodWithoutChange } from './change/lastmod-without-change.js';
import { massRemoval } from './change/mass-removal.js';
import { offPlan } from './change/off-plan.js';
import { redirectChain } from './change/redirect-chain.js';
import { redirectLanguage } from './change/redirect-language.js';
import { redirectNotIndexable } from './change/redirect-not-indexable.js';
import { redirectToHome } from './change/redirect-to-home.js';
import { removedWithoutRedirect } from './change/removed-without-redirect.js';
import { robotsChanged } from './change/robots.js';
import { sitemapGone } from './change/sitemap-gone.js';
import { temporaryRedirect } from './change/temporary-redirect.js';
import { urlDrop } from './change/url-drop.js';
import { fileCompression } from './file/compression.js';
import { fileContentEncoding } from './file/content-encoding.js';
import { fileContentType } from './file/content-type.js';
import { fileEmpty } from './file/empty.js';
import { fileEncoding } from './file/encoding.js';
import { fileGzipMismatch } from './file/gzip-mismatch.js';
import { fileNotASitemap } from './file/not-a-sitemap.js';
import { fileRedirect } from './file/redirect.js';
import { fileStaleCache } from './file/stale-cache.js';
import { fileTwinMismatch } from './file/twin-mismatch.js';
import { fileUnreadable } from './file/unreadable.js';
import { fileUnreferenced } from './file/unreferenced.js';
import { fileUnreliable } from './file/unreliable.js';
import { generateChecks } from './generate-checks.js';
import { hostingAmbiguous } from './hosting/ambiguous.js';
import { hostingIgnoredRule } from './hosting/ignored-rule.js';
import { hreflangCode } from './hreflang/code.js';
import { hreflangConflict } from './hreflang/conflict.js';
import { hreflangHtmlLang } from './hreflang/html-lang.js';
import { hreflangInBody } from './hreflang/in-body.js';
import { hreflangPageMismatch } from './hreflang/page-mismatch.js';
import { hreflangRel } from './hreflang/rel.js';
import { hreflangReturnLink } from './hreflang/return-link.js';
import { hreflangSelf } from './hreflang/self.js';
import { hreflangTargetBroken } from './hreflang/target-broken.js';
import { hreflangTargetMissing } from './hreflang/target-missing.js';
import { hreflangUrl } from './hreflang/url.js';
import { hreflangXDefault } from './hreflang/x-default.js';
import { imageDeprecatedTag } from './image/deprecated-tag.js';
import { imageUrl } from './image/url.js';
import { indexDuplicate } from './index/duplicate.js';
import { indexLastmod } from './index/lastmod.js';
import { indexNested } from './index/nested.js';
import { lastmodFuture } from './lastmod/future.js';
import { lastmodImplausible } from './lastmod/implausible.js';
import { lastmodInvalid } from './lastmod/invalid.js';
import { lastmodMissing } from './lastmod/missing.js';
import { lastmodPageMismatch } from './lastmod/page-mismatch.js';
import { lastmodUniform } from './lastmod/uniform.js';
import { layoutVideoTitle } from './layout/video-title.js';
import { layoutViolation } from './layout/violation.js';
import { limitsBytes } from './limits/bytes.js';
import { limitsEntries } from './limits/entries.js';
import { limitsImages } from './limits/images.js';
import { limitsMarkup } from './limits/markup.js';
import { limitsNear } from './limits/near.js';
import { limitsNews } from './limits/news.js';
import { limitsUrlLength } from './limits/url-length.js';
import { logsError } from './logs/error.js';
import { logsNeverCrawled } from './logs/never-crawled.js';
import { logsSitemapUnread } from './logs/sitemap-unread.js';
import { logsStale } from './logs/stale.js';
import { logsUnlisted } from './logs/unlisted.js';
import { mediaUnreachable } from './media/unreachable.js';
import { newsFields } from './news/fields.js';
import { newsMissing } from './news/missing.js';
import { newsStale } from './news/stale.js';
import { pageCanonical } from './page/canonical.js';
import { pageCanonicalConflict } from './page/canonical-conflict.js';
import { pageCanonicalInBody } from './page/canonical-in-body.js';
import { pageCanonicalMissing } from './page/canonical-missing.js';
import { pageDuplicate } from './page/duplicate.js';
import { pageEmpty } from './page/empty.js';
import { pageNoindex } from './page/noindex.js';
import { pageOrphan } from './page/orphan.js';
import { pageRedirect } from './page/redirect.js';
import { pageRenderMismatch } from './page/render-mismatch.js';
import { pageScriptUnavailable } from './page/script-unavailable.js';
import { pageSoft404 } from './page/soft-404.js';
import { pageStatus } from './page/status.js';
import { pageTooLarge } from './page/too-large.js';
import { pageUnlisted } from './page/unlisted.js';
import { robotsBlocked } from './robots/blocked.js';
import { robotsNoSitemap } from './robots/no-sitemap.js';
import { robotsSitemapUrl } from './robots/sitemap-url.js';
import { robotsUnreachable } from './robots/unreachable.js';
import { searchNotIndexed } from './search/not-indexed.js';
import { searchUnlisted } from './search/unlisted.js';
import { textExtraContent } from './text/extra-content.js';
import { urlAbsolute } from './url/absolute.js';
import { urlBasePath } from './url/base-path.js';
import { urlDirectory } from './url/directory.js';
import { urlDoubleEncoded } from './url/double-encoded.js';
import { urlDuplicate } from './url/duplicate.js';
import { urlFragment } from './url/fragment.js';
import { urlInvalidCharacters } from './url/invalid-characters.js';
import { urlMultipleSitemaps } from './url/multiple-sitemaps.js';
import { urlNearDuplicate } from './url/near-duplicate.js';
import { urlPlaceholder } from './url/placeholder.js';
import { urlPreviewHost } from './url/preview-host.js';
import { urlPrivateHost } from './url/private-host.js';
import { urlQueryString } from './url/query-string.js';
import { urlRequired } from './url/required.js';
import { urlScope } from './url/scope.js';
import { urlSessionId } from './url/session-id.js';
import { urlUnencoded } from './url/unencoded.js';
import { urlUnstablePaging } from './url/unstable-paging.js';
import { videoDeprecatedTag } from './video/deprecated-tag.js';
import { videoExpired } from './video/expired.js';
import { videoFields } from './video/fields.js';
import { videoPlayerAsContent } from './video/player-as-content.js';
import { xmlDeclaration } from './xml/declaration.js';
import { xmlDoctype } from './xml/doctype.js';
import { xmlDoubleEscaped } from './xml/double-escaped.js';
import { xmlLeadingWhitespace } from './xml/leading-whitespace.js';
import { xmlMalformed } from './xml/malformed.js';
import { xmlNamespace } from './xml/namespace.js';
import { xmlUnknownExtension } from './xml/unknown-extension.js';
import { xsdElementOrder } from './xsd/element-order.js';
import { xsdInvalid } from './xsd/invalid.js';

/** In the order in which they run and are listed. */
export const allChecks = [
  fileUnreadable,
  fileNotASitemap,
  fileCompression,
  fileGzipMismatch,
  fileEncoding,
  fileEmpty,
  fileRedirect,
  fileContentType,
  fileContentEncoding,
  fileUnreliable,
  fileStaleCache,
  fileUnreferenced,
  fileTwinMismatch,
  xmlMalformed,
  xmlDoctype,
  xmlNamespace,
  xmlLeadingWhitespace,
  xmlDeclaration,
  xmlUnknownExtension,
  xmlDoubleEscaped,
  xsdInvalid,
  xsdElementOrder,
  textExtraContent,
  limitsEntries,
  limitsBytes,
  limitsNews,
  limitsImages,
  limitsUrlLength,
  limitsMarkup,
  limitsNear,
  indexNested,
  indexDuplicate,
  indexLastmod,
  urlAbsolute,
  urlInvalidCharacters,
  urlUnencoded,
  urlDoubleEncoded,
  urlQueryString,
  urlFragment,
  urlSessionId,
  urlPlaceholder,
  urlPrivateHost,
  urlPreviewHost,
  urlScope,
  urlDirectory,
  urlBasePath,
  urlDuplicate,
  urlNearDuplicate,
  urlMultipleSitemaps,
  urlUnstablePaging,
  urlRequired,
  lastmodInvalid,
  lastmodFuture,
  lastmodImplausible,
  lastmodUniform,
  lastmodMissing,
  imageUrl,
  imageDeprecatedTag,
  videoDeprecatedTag,
  videoFields,
  videoPlayerAsContent,
  videoExpired,
  newsStale,
  newsFields,
  newsMissing,
  hreflangCode,
  hreflangUrl,
  hreflangRel,
  hreflangConflict,
  hreflangSelf,
  hreflangTargetMissing,
  hreflangReturnLink,
  hreflangXDefault,
  archiveLeak,
  archivePriority,
  robotsBlocked,
  robotsNoSitemap,
  robotsSitemapUrl,
  robotsUnreachable,
  catalogRemovedListed,
  catalogExcludedListed,
  catalogMissing,
  catalogUnknown,
  catalogMismatch,
  layoutViolation,
  layoutVideoTitle,
  searchUnlisted,
  searchNotIndexed,
  logsError,
  logsNeverCrawled,
  logsStale,
  logsUnlisted,
  logsSitemapUnread,
  pageStatus,
  pageRedirect,
  pageNoindex,
  pageCanonical,
  pageCanonicalConflict,
  pageCanonicalInBody,
  pageCanonicalMissing,
  pageEmpty,
  pageSoft404,
  pageDuplicate,
  pageRenderMismatch,
  pageScriptUnavailable,
  pageTooLarge,
  hreflangTargetBroken,
  hreflangPageMismatch,
  hreflangInBody,
  hreflangHtmlLang,
  lastmodPageMismatch,
  mediaUnreachable,
  pageUnlisted,
  pageOrphan,
  hostingAmbiguous,
  hostingIgnoredRule,
  urlDrop,
  massRemoval,
  dataDrop,
  removedWithoutRedirect,
  redirectToHome,
  redirectLanguage,
  redirectNotIndexable,
  temporaryRedirect,
  redirectChain,
  offPlan,
  lastmodChurn,
  lastmodBackwards,
  lastmodNotUpdated,
  lastmodWithoutChange,
  robotsChanged,
  sitemapGone,
] as const;

/** The id of a check that a run calls. */
export type RunCheckId = (typeof allChecks)[number]['id'];

/** Every built-in id: the checks that a run calls, then the warnings of `generate`. */
export const knownChecks = [...allChecks, ...generateChecks] as const;

/** The checks that compare the sitemaps with the previous ones. */
export function isChangeCheck(id: string): boolean {
  return id.startsWith('change/') || id === massRemoval.id;
}

/** What `diff` reports: the changes, and the rest of the guard. */
export function isDiffCheck(id: string): boolean {
  return isChangeCheck(id) || id === urlRequired.id;
}
