import type { SearchFacts } from '../model/search.js';

// Search Console words its reasons in the user's language, and lists indexed pages in the same report as those left
// out. So a page counts as one or the other only on words that are known to say so.

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'), 'i');

/** The reports on videos, AMP and HTTPS have tables of the same shape. */
const OTHER_REPORT = /v[ií]d[eé]o|thumbnail|видео|動画|视频|동영상|\b(amp|https?)\b/i;
/** These are the same in every language. */
const CODE = /\b([45]xx|40[134])\b|noindex/i;
const NOT_INDEXED = anyOf(
  /\b(not|nicht|non|não|no|sin|niet|inte|ikke|nie|ei) (ge[ïi]nde|z?inde|zainde|indicizz)|niez?a?indeks|neinde/,
  /не (про|прои|проі)?[иі]?ндекс|インデックス未登録|未[编編]入索引|尚未建立索引|색인이 생성되지 않|dizine eklen(miş değil|medi)/,
  /tidak diindeks|chưa được lập chỉ mục|unknown to google/,
);
/** "Indexed, though blocked by robots.txt", "Page indexed without content" and "Submitted and indexed". */
const INDEXED = anyOf(
  /^(submitted and |page |gesendet und |seite ohne inhalt |se ha |p[áa]gina )?(index(ed|iert|ée|ad[ao])|indicizzat|geïndexeerd)/,
  /^(страница )?проиндексирован|^проіндексован|zindeksowan[ao],? (ale|mimo|choć)|インデックスに登録(しました|されています)/,
  /已[编編]入索引|已建立索引|색인이 생성됨|dizine eklendi/,
);
/**
 * A reason that mentions the index in words not known above may mean "indexed, though blocked", so it settles nothing.
 */
const INDEX = /[iï]nde[xk]|indicizz|[иі]ндекс|インデックス|索引|색인|dizin/i;
const LEFT_OUT = anyOf(
  /^(submitted url )?blocked|blockiert$|^(la )?(p[aá]g\w+ )?(está )?(bloqu|blocca)|^geblokkeerd|^заблокирован|ブロックされました$|屏蔽$|차단됨$|engellendi$/,
  /redire|weiterleitung|umleitung|omleiding|reindirizz|przekierowan|переадресац|リダイレクト|重定向|重新導向|리디렉션|yönlendirme/,
  /[ck]an[oóô]ni|dupli[ck]|канонич|копи[еяй]|重複|代替ページ|重复网页|备用网页|替代頁面|중복 페이지|대체 페이지|kopya|alternatif sayfa/,
);

const whole = (words: string): RegExp => new RegExp(`^(${words})$`, 'i');
/** While Google validates a fix, each row says how its URL has fared. */
const PASSED = whole(
  'passed|bestanden|réussie?|réussite|correcto|superad[ao]|aprovad[ao]|superat[ao]|geslaagd|пройдено|успешно|合格|已?通[过過]|통과|başarılı',
);
const NOT_PASSED = whole(
  [
    'pending|ausstehend|en attente|pendiente|pendente|in attesa|in behandeling|ожидание|保留中?|待定|대기 중|beklemede',
    'failed|fehlgeschlagen|nicht bestanden|échec|error|falha|reprovad[ao]|non riuscit[ao]|mislukt|ошибка|不合格|失[败敗]|실패|başarısız',
    '(not )?started|n/a',
  ].join('|'),
);

export type IndexState = Pick<SearchFacts, 'indexState' | 'indexed'>;

/** What the reason of an export and the validation status of a row say of that row's page. */
export function readIndexState(reason: string, validation: string | undefined): IndexState {
  const indexed = isIndexed(reason.normalize());
  const status = validation?.normalize();
  if (indexed !== false || !status || NOT_PASSED.test(status)) return { indexState: reason, indexed };
  // Google has looked again, and the reason no longer holds.
  if (PASSED.test(status)) return { indexState: `Validation: ${status}`, indexed: true };
  return { indexState: `${reason} (validation: ${status})`, indexed: undefined };
}

function isIndexed(reason: string): boolean | undefined {
  if (OTHER_REPORT.test(reason)) return undefined;
  if (CODE.test(reason) || NOT_INDEXED.test(reason)) return false;
  if (INDEXED.test(reason)) return true;
  return !INDEX.test(reason) && LEFT_OUT.test(reason) ? false : undefined;
}
