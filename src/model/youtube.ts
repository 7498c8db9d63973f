/** `videoseries` and `live_stream` stand where an id would, and mean a playlist and a channel. */
const VIDEO_URL =
  /^https?:\/\/(?:youtu\.be\/|(?:\w+\.)?youtube(?:-nocookie)?\.com\/(?:(?:embed|shorts|live|v)\/|watch\?(?:[^&]*&)*?v=))(?!videoseries|live_stream)([\w-]+)/;

/** The id in any of YouTube's addresses for one video: its page, its player or its short link. */
export function youtubeIdOf(url: string): string | undefined {
  return VIDEO_URL.exec(url)?.[1];
}
