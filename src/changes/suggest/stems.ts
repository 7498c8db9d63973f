import { folderOf, type Place, slugOf } from './place.js';
import { withoutSeparators } from './words.js';

/** A slug with or without something that a site may put on all of them. */
export interface Stem {
  stem: string;
  /** The rest of the URL, with `*` for the stem. */
  frame: string;
  isWhole: boolean;
}

/** Its slug; that without its first word, and without its last; and the segment before, as for `/red-boot/details`. */
export function listStems(place: Place): Stem[] {
  const [folder, slug] = [folderOf(place), slugOf(place)];
  const stems = [{ stem: withoutSeparators(slug), frame: `${folder}/*`, isWhole: true }];
  const add = (stem: string, frame: string): void => {
    stems.push({ stem: withoutSeparators(stem), frame, isWhole: false });
  };
  const [first, last, parent] = [slug.indexOf('-'), slug.lastIndexOf('-'), folder.lastIndexOf('/')];
  if (first > 0) {
    add(slug.slice(first + 1), `${folder}/${slug.slice(0, first)}-*`);
    add(slug.slice(0, last), `${folder}/*${slug.slice(last)}`);
  }
  if (parent > 0) add(folder.slice(parent + 1), `${folder.slice(0, parent)}/*/${slug}`);
  return stems;
}
