import { decodeHTMLStrict } from 'entities';
import { isObject } from '../../model/fields.js';
import type { PageVideo } from '../../model/page.js';
import { pathAndQueryOf } from '../../model/url.js';
import { clip } from '../../model/wording.js';
import { isYoutubeId, VIDEO_PLATFORM, youtubeIdOf } from '../../model/youtube.js';
import type { HtmlContent, VideoElement } from '../../parse/html/content.js';
import { type DataNode, hasType, listOf } from '../../parse/html/structured-data.js';
import { collapseSpaces } from '../../parse/html/tags.js';
import { type PagePlace, steadyLink } from './steady-address.js';

/** The properties that lead from what a page is about to its video. Others lead to related pages, or to clips of steps. */
const OWN_PROPERTIES = ['video', 'mainEntity', 'associatedMedia', 'subjectOf', 'trailer'];
const OF_OTHERS = /(?:ItemList|ListItem|Comment)$/;
const VIMEO = /^https?:\/\/(?:www\.)?vimeo\.com\/(\d+)\/?(?:\?|$)/;
const VIDEO_FILE = /^([^?]*)\.(?:m3u8|m4v|mov|mp4|mpd|og[gv]|webm)(?:\?.*)?$/i;
const WEB_PAGE = /^[^?]*(?:\.html?|\/)(?:\?|$)/;
const DURATION = /^P(?:0+Y)?(?:0+M)?(?:(\d+)D)?T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?$/i;
/** What a video sitemap allows. */
const MOST = { seconds: 28_800, title: 100, description: 2048 };

/** A video as one place on the page gives it. */
interface Mention {
  video: PageVideo;
  /** Its files in every format. */
  files: string[];
}

/** The videos that a page describes in its structured data or shows in its main content, each once. */
export function findVideos({ data, core, youtubeIds }: HtmlContent, place: PagePlace): PageVideo[] {
  const described = describeVideos(data, place);
  const shown: Mention[] = [
    ...youtubeIds.map((youtubeId) => ({ video: { youtubeId }, files: [] })),
    ...core.videos.flatMap((element) => readElement(element, place) ?? []),
  ];
  // A description that says nowhere where its video is can only mean the one that the page shows.
  const [only, onlyShown] = [described, shown].map((mentions) => (mentions.length === 1 ? mentions[0] : undefined));
  if (only && onlyShown && !isPlayable(only.video))
    described[0] = { ...onlyShown, video: { ...onlyShown.video, ...only.video } };

  const videos = new Set<PageVideo>();
  const byKey = new Map<string, PageVideo>();
  const add = ({ video, files }: Mention, otherwise?: PageVideo): PageVideo => {
    const keys = [video.youtubeId ?? [], files.map(keyOfFile)].flat(2);
    // One player may play several files.
    const inPlayer = byKey.get(video.player ?? '');
    const sameByPlayer = inPlayer?.file && video.file ? undefined : inPlayer;
    const known = keys.map((key) => byKey.get(key)).find(Boolean) ?? sameByPlayer ?? otherwise;
    const whole = known ? Object.assign(known, { ...video, ...known }) : video;
    for (const key of keys.concat(video.player ?? [])) byKey.set(key, whole);
    videos.add(whole);
    return whole;
  };
  const byThumbnail = new Map(described.map((mention) => [mention.video.thumbnail, add(mention)]));
  const isDescribed = new Set(videos);
  // Several videos may share a poster, and only one of them is the one described.
  for (const file of shown.flatMap(({ files }) => files)) byThumbnail.delete(byKey.get(keyOfFile(file))?.thumbnail);
  for (const mention of shown) {
    const { thumbnail } = mention.video;
    add(mention, thumbnail === undefined ? undefined : byThumbnail.get(thumbnail));
    byThumbnail.delete(thumbnail);
  }
  // Most `video` elements have no poster and ask for no place in a search. A description without a thumbnail is a
  // mistake, and is passed on to be reported.
  return [...videos].filter(
    (video) => isPlayable(video) && (isDescribed.has(video) || (video.thumbnail ?? video.youtubeId) !== undefined),
  );
}

function isPlayable({ youtubeId, file, player }: PageVideo): boolean {
  return (youtubeId ?? file ?? player) !== undefined;
}

/** Equal for the formats of one video, on any host. */
function keyOfFile(url: string): string {
  return pathAndQueryOf(url).replace(VIDEO_FILE, '$1');
}

function readElement({ attributes, sources }: VideoElement, place: PagePlace): Mention | undefined {
  const has = (name: string): boolean => attributes[name] !== undefined;
  const isDecoration = !has('controls') && ['autoplay', 'muted', 'loop'].filter(has).length >= 2;
  if (isDecoration) return undefined;
  const { files, ...where } = sortAddresses(sources, [], place);
  const thumbnail = place.locate(attributes.poster ?? attributes['data-poster'] ?? '');
  return { video: withoutGaps({ ...where, thumbnail, title: shorten(attributes.title, MOST.title) }), files };
}

function describeVideos(data: DataNode[], place: PagePlace): Mention[] {
  const byId = new Map(data.map((node) => [node['@id'], node]));
  const resolve = (value: unknown): unknown => {
    const isReference = isObject(value) && '@id' in value && Object.keys(value).every((key) => key.startsWith('@'));
    return (isReference && byId.get(value['@id'])) || value;
  };
  const nodesIn = (value: unknown): DataNode[] =>
    listOf(value)
      .map((item) => resolve(typeof item === 'string' ? { '@id': item } : item))
      .filter(isObject);
  const texts = (value: unknown): string[] =>
    listOf(value).flatMap((item) => {
      const node = resolve(item);
      const text = isObject(node) ? listOf(node['@value'] ?? node.contentUrl ?? node.url)[0] : node;
      // Many templates escape their values for HTML, though a script holds none.
      return typeof text === 'string' && text.trim() !== '' ? decodeHTMLStrict(text.trim()) : [];
    });

  const members = [...new Set(data.flatMap((node) => nodesIn(node.itemListElement)))];
  const listed = new Set([...members, ...members.flatMap((member) => nodesIn(member.item))]);
  // A set is walked to its end as it grows, and holds a node once however its references loop.
  const own = new Set(data.filter((node) => !listed.has(node)));
  for (const node of own) {
    if (hasType(node, OF_OTHERS)) continue;
    for (const property of OWN_PROPERTIES) for (const child of nodesIn(node[property])) own.add(child);
  }

  return [...own]
    .filter((node) => hasType(node, /VideoObject$/))
    .map((node) => {
      const { files, ...where } = sortAddresses(texts(node.contentUrl), texts(node.embedUrl), place);
      const pictures = [node.thumbnailUrl, node.thumbnail, node.image].flatMap(texts);
      const video = withoutGaps({
        ...where,
        thumbnail: pictures.map(place.locate).find(Boolean),
        title: shorten(texts(node.name)[0], MOST.title),
        description: shorten(texts(node.description)[0], MOST.description),
        seconds: readSeconds(texts(node.duration)[0] ?? ''),
        uploaded: texts(node.uploadDate)[0],
      });
      return { video, files };
    });
}

/** Pages often give a player as the file, a file as the player, or themselves as either, which Google refuses. */
function sortAddresses(asFiles: string[], asPlayers: string[], place: PagePlace): PageVideo & Pick<Mention, 'files'> {
  const found: PageVideo = {};
  const files: string[] = [];
  const players = new Set(asPlayers.map(place.locate));
  for (const url of [...asFiles.map(place.locate), ...players]) {
    if (url === undefined || steadyLink(url, place) === steadyLink(place.url, place)) continue;
    const [youtubeId, vimeoId] = [youtubeIdOf(url), VIMEO.exec(url)?.[1]];
    if (isYoutubeId(youtubeId)) found.youtubeId ??= youtubeId;
    else if (vimeoId) found.player ??= `https://player.vimeo.com/video/${vimeoId}`;
    else if (VIDEO_FILE.test(url)) files.push(url);
    else if (players.has(url) || url.includes('//player.vimeo.com/video/')) found.player ??= url;
    else if (!VIDEO_PLATFORM.test(url) && !WEB_PAGE.test(url)) files.push(url);
  }
  return { ...found, file: files[0], files };
}

function readSeconds(duration: string): number | undefined {
  const [, days = 0, hours = 0, minutes = 0, seconds = 0] = DURATION.exec(duration) ?? [];
  const total = Math.round(((+days * 24 + +hours) * 60 + +minutes) * 60 + +seconds);
  return total >= 1 && total <= MOST.seconds ? total : undefined;
}

function shorten(text: string | undefined, length: number): string | undefined {
  return clip(collapseSpaces(text ?? ''), length) || undefined;
}

/** So that what another mention of the video knows can fill them. */
function withoutGaps(video: PageVideo): PageVideo {
  return Object.fromEntries(Object.entries(video).filter(([, value]) => value !== undefined));
}
