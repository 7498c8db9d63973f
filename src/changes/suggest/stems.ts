import { folderKeyOf, type Place, slugOf } from './place.js';
import { withoutSeparators } from './words.js';

/** A slug, or a slug without a word that a site may add to all of its slugs. */
export interface Stem {
  stem: string;
  /** The rest of the URL, with `*` for the stem. */
  frame: string;
  isWhole: boolean;
}

/** The whole slug, the slug without its first word and without its last, and the folder, as for `/red-boot/details`. */
export function listStems(place: Place): Stem[] {
  const [folder, slug] = [folderKeyOf(place), slugOf(place)];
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
