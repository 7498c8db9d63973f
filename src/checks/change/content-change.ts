import type { Lastmod } from '../../model/changes.js';

/** A dated page whose content was seen both times. */
export interface ContentChange {
  kind: 'content';
  isEdited: boolean;
  before: Lastmod;
  after: Lastmod;
}
