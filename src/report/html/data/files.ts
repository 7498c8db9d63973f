import type { Result } from '../../../model/result.js';
import type { CauseWording } from '../../causes.js';
import { short } from '../parts.js';
import type { ReportFile } from './format.js';

export function toReportFiles(locations: readonly string[], result: Result, wording: CauseWording): ReportFile[] {
  const parents = new Map(result.sitemaps.map(({ location, parent }) => [location, parent]));
  const unread = new Set(result.coverage.unreadSitemaps.map(({ location }) => location));
  return locations.map((location) => {
    const indexes: string[] = [];
    for (let index = parents.get(location); index !== undefined && !indexes.includes(index); index = parents.get(index))
      indexes.push(index);
    const isCurrent = parents.has(location) || unread.has(location);
    return { location, label: short(wording.shorten(location)), isCurrent, indexes };
  });
}
