import type { CDPSession } from 'playwright-core';
import { MOUNT_IDS } from '../../parse/html/shown.js';

/** A page as its scripts have left it. */
export interface Snapshot {
  html: string;
  url: string;
  /** Where its content should be there is nothing, or only word that it is loading or has failed. */
  isUnfinished: boolean;
}

const MOST_CHARACTERS = 10_000_000;
/** Characters of text besides menus, links and the heading: a few words, and what a banner or a footer may have. */
const PROSE = { few: 200, banner: 1000 };
/** The elements into which frameworks draw the page. */
const MOUNT = ['main', 'app-root', ...[...MOUNT_IDS].map((id) => `#${id}`)].join(', ');
const MENUS = 'nav, aside, dialog, footer, header:not(main header, article header)';
const MEDIA = 'img, picture, video, audio, iframe, embed, object, canvas, input, textarea';
/** All of a short text, so that an article on loading docks or error handling is not taken for one. */
const STAND_IN = new RegExp(
  [
    String.raw`^(loading|chargement( en cours)?|cargando|caricamento|carregando|(wird )?geladen|l[aä]dt|загрузка|読み込み中|加载中)\P{L}*$`,
    String.raw`(loading|chargement|cargando|caricamento|carregando|laden|lädt|загрузка).*(…|\.\.\.)$`,
    'please wait|(enable|requires?) javascript',
    String.raw`^error\P{L}*$|something went wrong|error (has )?occurred|^(application error|error loading)|(failed|unable) to (load|fetch)|could(n.t| not) (be )?load`,
  ].join('|'),
  'iu',
);

/**
 * Runs in the page. A script can put into the head what would end it when it is parsed again, so that is left out.
 * What stands in shadow trees is shown to visitors, so it is put in.
 */
const READ_HTML = `() => {
  const head = [...(document.head?.children ?? [])].filter((child) => child.matches('title, meta, link, base, script'));
  const shadows = (root) =>
    [...root.querySelectorAll('*')].flatMap(({ shadowRoot }) => (shadowRoot ? [shadowRoot.innerHTML, ...shadows(shadowRoot)] : []));
  return [
    '<!doctype html>' + document.documentElement.cloneNode().outerHTML.replace(/<\\/html>$/, '') + '<head>',
    ...head.map(({ outerHTML }) => outerHTML),
    '</head><body>',
    document.body?.innerHTML ?? '',
    ...shadows(document),
    '</body></html>',
  ].join('').slice(0, ${MOST_CHARACTERS});
}`;

/**
 * Runs in the page, which alone knows what is hidden. It looks for a stand-in, or a mount with no content. Beside real
 * content, either is only a widget's.
 */
const IS_UNFINISHED = `() => {
  const seen = { content: 0, prose: 0, standIns: 0, emptyMounts: 0, hasHeading: false };
  const visit = (node, isLabel) => {
    if (seen.prose >= ${PROSE.banner}) return;
    if (node.nodeType === Node.TEXT_NODE) {
      const text = node.data.trim();
      if (text.length < ${PROSE.few} && ${String(STAND_IN)}.test(text)) seen.standIns++;
      else if (text) {
        seen.content++;
        if (!isLabel) seen.prose += text.length;
      }
    }
    if (node.nodeType !== Node.ELEMENT_NODE || node.matches('noscript, svg, ${MENUS}')) return;
    if (getComputedStyle(node).display === 'none') return;
    const before = seen.content;
    if (node.matches('${MEDIA}')) seen.content++;
    for (const child of [...(node.shadowRoot?.childNodes ?? []), ...node.childNodes])
      visit(child, isLabel || node.matches('a, button, h1'));
    if (seen.content > before) seen.hasHeading ||= node.matches('h1');
    else if (node.matches('${MOUNT}')) seen.emptyMounts++;
  };
  if (document.body) visit(document.body, false);
  const { content, prose, standIns, emptyMounts, hasHeading } = seen;
  if (content === 0 || (standIns > 0 && prose < ${PROSE.few})) return true;
  return emptyMounts > 0 && (hasHeading ? prose === 0 : prose < ${PROSE.banner});
}`;

/** In a world of its own, where the page's scripts cannot have replaced anything. */
export async function takeSnapshot(session: CDPSession): Promise<Snapshot> {
  const { frameTree } = await session.send('Page.getFrameTree');
  const world = await session.send('Page.createIsolatedWorld', { frameId: frameTree.frame.id, worldName: 'snapshot' });
  const { result, exceptionDetails } = await session.send('Runtime.evaluate', {
    expression: `({ html: (${READ_HTML})(), url: location.href, isUnfinished: (${IS_UNFINISHED})() })`,
    contextId: world.executionContextId,
    returnByValue: true,
  });
  if (exceptionDetails) throw new Error('the page has no document left');
  return result.value as Snapshot;
}
