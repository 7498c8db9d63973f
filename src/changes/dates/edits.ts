import type { ContentPart, PartKind } from '../../model/content-parts.js';
import { Counter } from '../../model/counter.js';
import type { Listing } from '../../model/listing.js';
import { type Difference, listChanged, type Side, sizeOf } from './difference.js';
import { PartCounts } from './part-counts.js';

/** A part that is on this many pages belongs to the template. It also takes this many to tell what a template changed. */
const SEVERAL = 3;
/** After this many pages, only the parts that changed are counted. The parts of the templates are known by then. */
const PAGES_COUNTED_WHOLE = 20_000;
/** A page counts as rewritten if this share of its text changed, or this many bytes. */
const REWRITTEN = { share: 0.25, size: 400 };
const MOSTLY = 0.6;
const NEARLY_ALL = 0.9;
/** In bytes. An answer with less text may be a notice, such as of maintenance, that was sent in place of the page. */
const NOTICE_SIZE = 300;

/** A way in which a page changed: in a kind of part, in a part that other pages have too (`shared`), or at all. */
type ChangeKind = PartKind | 'shared' | 'anything';

/** The compared pages of a URL template, or of a host. */
interface Group {
  compared: number;
  /** How many of them changed in each way. Changed prose counts only if no other pages have it. */
  changed: Counter<ChangeKind>;
}

type GroupKeys = Pick<Listing, 'template' | 'origin'>;
type PartTest = (part: ContentPart) => boolean;

/**
 * Tells an edit of a page from a change of its template, by what happened to the other pages. Call `count` for every
 * page, then `tally` for every page that differs, and only then `find`.
 */
export class Edits {
  readonly #counts: PartCounts;
  readonly #groups = new Map<string, Group>();
  #pages = 0;

  /** `listed` says how many URLs each template has. */
  constructor(
    pages: number,
    private readonly listed: ReadonlyMap<string, number>,
  ) {
    this.#counts = new PartCounts(pages);
  }

  /** `parts` are all that the page has now. */
  count(keys: GroupKeys, parts: readonly ContentPart[], difference: Difference): void {
    for (const group of this.#groupsOf(keys)) group.compared++;
    const counted = [...listChanged(difference), ...(this.#pages++ < PAGES_COUNTED_WHOLE ? parts : [])];
    const hashes = new Set(difference.steps);
    for (const { hash, pattern = hash } of counted) hashes.add(hash).add(pattern);
    for (const hash of hashes) this.#counts.add(hash);
  }

  tally(keys: GroupKeys, difference: Difference): void {
    const { unseen } = difference;
    const changed = [...listChanged(difference), ...(unseen ? [unseen] : [])];
    if (changed.length === 0) return;
    const { isOwn } = this.#testsFor(keys);
    const kinds = new Set<ChangeKind>(
      changed.flatMap((part) => (part.kind !== 'prose' || isOwn(part) ? part.kind : [])),
    );
    if (!changed.every(isOwn)) kinds.add('shared');
    for (const group of this.#groupsOf(keys))
      for (const kind of [...kinds, 'anything' as const]) group.changed.add(kind);
  }

  /** The kind of content that was edited on the page. Undefined unless an edit is certain. */
  find(keys: GroupKeys, difference: Difference): PartKind | undefined {
    const { before, after, unseen } = difference;
    const { isRare, isOwn, group } = this.#testsFor(keys);
    const isSwapped = (test: PartTest): boolean => before.changed.some(test) && after.changed.some(test);
    if (isNotice(before, after, isRare) || isNotice(after, before, isRare)) return undefined;
    if (isSwapped(({ kind }) => kind === 'price')) return 'price';
    if (isRewritten(difference, isRare, group)) return 'prose';

    // From here on the change is small, and only the other pages can show that it is not the template's.
    const { compared } = this.#groupOf(keys.template);
    if (compared < SEVERAL && (this.listed.get(keys.template) ?? 0) >= SEVERAL) return undefined;
    const changed = listChanged(difference);
    const isMoney: PartTest = ({ kind }) => kind === 'price' || kind === 'amount';
    if (isSwapped(isMoney) && changed.some((part) => isMoney(part) && isRare(part))) return 'price';

    const hasTemplateChanged = !changed.every(isOwn);
    // If the page gained a part of the template, what it lost may be that part's old version. That looks like the page's
    // own when the other pages lost it before the earlier run, so only the gained parts count.
    const candidates = after.changed.every(isOwn) ? changed : after.changed;
    const kinds = new Set(candidates.filter(isOwn).map(({ kind }) => kind));
    // A link that only appears or only goes is no edit: that happens when the page that it leads to appears or goes.
    if (!isSwapped(({ kind }) => kind === 'link')) kinds.delete('link');
    if (unseen && isOwn(unseen) && !hasTemplateChanged && !isWidespread(group, 'shared')) kinds.add(unseen.kind);
    const sure: PartKind[] = hasTemplateChanged
      ? ['prose', 'title']
      : ['prose', 'title', 'label', 'price', 'link', 'image', 'data'];
    return sure.find((kind) => kinds.has(kind) && !isWidespread(group, kind));
  }

  /**
   * A part is rare if few pages have it. It is the page's own if few have the same sentence with other numbers or another
   * page's name in it, as a template would write it.
   */
  #testsFor(keys: GroupKeys): { isRare: PartTest; isOwn: PartTest; group: Group } {
    const [template, host] = this.#groupsOf(keys);
    const group = template.compared >= SEVERAL ? template : host;
    const shared = template.compared === 2 || group.compared === 2 ? 2 : SEVERAL;
    const isRare: PartTest = ({ hash }) => this.#counts.get(hash) < shared;
    const isOwn: PartTest = (part) => isRare(part) && this.#counts.get(part.pattern ?? part.hash) < shared;
    return { isRare, isOwn, group };
  }

  #groupsOf({ template, origin }: GroupKeys): [Group, Group] {
    return [this.#groupOf(template), this.#groupOf(origin)];
  }

  #groupOf(key: string): Group {
    let group = this.#groups.get(key);
    if (!group) this.#groups.set(key, (group = { compared: 0, changed: new Counter() }));
    return group;
  }
}

/** Whether `short` looks like a notice of maintenance or a firewall's question, sent in place of the page. */
function isNotice(short: Side, long: Side, isRare: PartTest): boolean {
  if (short.size >= NOTICE_SIZE || sizeOf(long.changed) < 0.8 * long.size || short.changed.length === 0) return false;
  // If the title stayed the same, the short version is more likely a stub that someone has filled in.
  if (!short.changed.some(({ kind }) => kind === 'title')) return long.size > 10 * short.size;
  return long.size > 2 * short.size || !short.changed.some(isRare);
}

/** Whether so much of its text was replaced that it is an edit, even if many other pages changed at the same time. */
function isRewritten({ before, after }: Difference, isRare: PartTest, group: Group): boolean {
  const measure = ({ changed, size }: Side): { any: number; own: number; ownProse: number; size: number } => {
    const text = changed.filter(({ kind }) => kind === 'prose' || kind === 'label');
    const own = text.filter(isRare);
    return { any: sizeOf(text), own: sizeOf(own), ownProse: sizeOf(own.filter(({ kind }) => kind === 'prose')), size };
  };
  const sides = [measure(before), measure(after)];
  if (sides.every(({ any, size }) => any > MOSTLY * size)) {
    const isWholeTemplate = (group.changed.get('anything') ?? 0) >= NEARLY_ALL * group.compared;
    if (!isWholeTemplate || sides.some(({ own, size }) => own > MOSTLY * size)) return true;
  }
  // Text that was only added or only removed may be an excerpt that a new theme shows or hides.
  return (
    sides.every(({ ownProse }) => ownProse > 0) &&
    sides.some(({ ownProse, size }) => ownProse >= Math.min(REWRITTEN.size, REWRITTEN.share * size))
  );
}

/** Whether too many pages changed in this way for people to have edited them. A template can give each its own words. */
function isWidespread({ compared, changed }: Group, kind: ChangeKind): boolean {
  const count = changed.get(kind) ?? 0;
  // A tenth of the group is enough, because pages with several different templates may lie in one folder.
  if (kind !== 'prose' && count >= 10 && count >= 0.1 * compared) return true;
  return count >= 5 ? count >= 0.5 * compared : count >= SEVERAL && count >= NEARLY_ALL * compared;
}
