import { interned } from '../model/interned.js';
import { originOf } from '../model/url.js';

/** With more subfolders than this, the small ones are taken for slugs: at the top of a site, and further down. */
const MANY_FOLDERS = [200, 50] as const;
const SMALL_SHARE = 0.01;
const MAX_CHILDREN = 2000;
const MAX_TEMPLATES = 50_000;

interface Node {
  template: string;
  origin: string;
  urls: number;
  parent: Node | undefined;
  children: Node[];
  merged: boolean;
}

/**
 * The URL templates of a run. `templateOf` cannot tell `/help/faq` from `/red-shoe/reviews`; this sees that the second
 * has thousands of siblings, and folds them into their parent.
 */
export class Templates {
  readonly #nodes: Node[] = [];
  readonly #ids = new Map<string, number>();

  /** The id under which URLs of this template are counted. */
  register(template: string): number {
    const known = this.#ids.get(template);
    if (known !== undefined) return known;
    const above = parentOf(template);
    const parentId = above === undefined ? -1 : this.register(above);
    const parent = this.#nodes[parentId];
    if (parent && (parent.template !== above || parent.children.length >= MAX_CHILDREN)) return parentId;
    if (parent && this.#nodes.length >= MAX_TEMPLATES) return parentId;
    const origin = parent?.origin ?? interned(template.slice(0, -2));
    const node: Node = { template, origin, urls: 0, parent, children: [], merged: false };
    parent?.children.push(node);
    this.#ids.set(template, this.#nodes.length);
    return this.#nodes.push(node) - 1;
  }

  count(id: number): void {
    this.#node(id).urls++;
  }

  /** Folds the slugs into their parents. Call it once, when every URL has been counted. */
  settle(): void {
    for (const node of this.#nodes) {
      const isTop = !node.parent || /^\/[a-z]{2}([-_][a-z]+)?\/\*$/i.test(node.template.slice(node.origin.length));
      if (node.merged || node.children.length <= MANY_FOLDERS[isTop ? 0 : 1]) continue;
      const least = urlsUnder(node) * SMALL_SHARE;
      for (const child of node.children) if (urlsUnder(child) < least) merge(child, node);
    }
  }

  templateAt(id: number): string {
    let node = this.#node(id);
    while (node.merged && node.parent) node = node.parent;
    return node.template;
  }

  originAt(id: number): string {
    return this.#node(id).origin;
  }

  /** The template under which URLs of `template` are reported. */
  resolve(template: string): string {
    for (let at: string | undefined = template; at !== undefined; at = parentOf(at)) {
      const id = this.#ids.get(at);
      if (id !== undefined) return this.templateAt(id);
    }
    return template;
  }

  list(): { template: string; urls: number }[] {
    return this.#nodes
      .filter(({ urls }) => urls > 0)
      .map(({ template, urls }) => ({ template, urls }))
      .sort((a, b) => b.urls - a.urls);
  }

  #node(id: number): Node {
    const node = this.#nodes[id];
    if (!node) throw new RangeError(`No template ${id}`);
    return node;
  }
}

function parentOf(template: string): string | undefined {
  const slash = template.lastIndexOf('/', template.length - 3);
  return slash < originOf(template).length ? undefined : `${template.slice(0, slash)}/*`;
}

function urlsUnder(node: Node): number {
  return node.children.reduce((sum, child) => sum + urlsUnder(child), node.urls);
}

function merge(node: Node, into: Node): void {
  into.urls += node.urls;
  node.urls = 0;
  node.merged = true;
  for (const child of node.children) merge(child, into);
}
