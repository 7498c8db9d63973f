const HOST = String.raw`(?:\w+\.)?youtube(?:-nocookie)?\.com`;
/** `videoseries` and `live_stream` stand where an id would, and mean a playlist and a channel. */
const ID = String.raw`(?!videoseries|live_stream)([\w-]+)`;
const VIDEO_URL = new RegExp(
  String.raw`^https?://(?:youtu\.be/|${HOST}/(?:(?:embed|shorts|live|v)/|watch\?(?:[^&]*&)*?v=))${ID}`,
);

/** The address of an embedded player, which pages may write without a scheme. The group is the video's id. */
export const YOUTUBE_EMBED = new RegExp(`^(?:https?:)?//${HOST}/embed/${ID}`);

/** Any page or player of YouTube or Vimeo, and so no media file. Vimeo serves files too, from other paths. */
export const VIDEO_PLATFORM = new RegExp(
  String.raw`^https?://(?:${HOST}|youtu\.be|(?:www\.)?vimeo\.com|player\.vimeo\.com(?=/video/))/`,
  'i',
);

/** The id in any of YouTube's addresses for one video: its page, its player or its short link. */
export function youtubeIdOf(url: string): string | undefined {
  return VIDEO_URL.exec(url)?.[1];
}

/** Whether it has the form of a real id. A page's template may leave a placeholder where one belongs. */
export function isYoutubeId(text: string | undefined): text is string {
  return /^[\w-]{11}$/.test(text ?? '');
}
