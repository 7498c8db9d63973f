import { isArchiveFile } from '../catalog/layout.js';
import { BuildTime } from '../model/build-time.js';
import { DAY } from '../model/dates.js';
import type { Layout } from '../model/layout.js';
import { Standings } from '../store/standings.js';
import type { UrlStore } from '../store/url-store.js';

/** As `readStandings`, but dates that are all the time of one build are ignored, since losing those is no loss. */
export function readPreviousStandings(store: UrlStore, layout: Layout | undefined, now: number): Standings {
  const buildTime = new BuildTime();
  const standings = readStandings(store, layout, buildTime);
  if (buildTime.isEveryDate(now)) standings.forgetDates();
  return standings;
}

/** What the guard needs to know of each URL, by the id of its first listing. */
export function readStandings(store: UrlStore, layout: Layout | undefined, buildTime?: BuildTime): Standings {
  const standings = new Standings();
  const archives = new Map<object, boolean>();
  for (const { first, file, lastmod = 0, imageCount, videoCount, alternates } of store.listings()) {
    if (!archives.has(file)) archives.set(file, file.archive || isArchiveFile(layout, file.name));
    // Site builders write the year 1, or the first day of 1970, for a date that they do not know.
    const isDated = lastmod > DAY;
    if (isDated) buildTime?.add(lastmod);
    standings.add(first, {
      isLive: !archives.get(file),
      images: imageCount,
      videos: videoCount,
      alternates: alternates.length,
      dates: Number(isDated),
    });
  }
  return standings;
}
