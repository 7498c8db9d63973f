import type { Candidate } from '../../catalog/selector.js';
import type { Layout, LayoutGroup, Media } from '../../model/layout.js';
import { PIECE } from './pieces.js';
import type { RenderedEntry } from './row-packer.js';

/**
 * Takes a page out of the extra file for videos, images or news if all of those were dropped. It stays in its main
 * file.
 */
export function withoutLostMedia(candidate: Candidate, { pieces }: RenderedEntry, layout: Layout): Candidate {
  const { match, traits } = candidate;
  const isLost = (media: Media | undefined): boolean => !!media && !!match?.[media] && !pieces[PIECE[media]];
  const stays = ({ also, has, hours, media }: LayoutGroup): boolean =>
    !also || !(isLost(has) || (hours !== undefined && !!media?.includes('news') && isLost('news')));
  const groups = traits.groups.filter((index) => layout.groups[index] && stays(layout.groups[index]));
  return groups.length > 0 ? { ...candidate, traits: { ...traits, groups } } : candidate;
}
