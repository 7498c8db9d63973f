import { isObject } from '../model/fields.js';
import { isBlank, readList, readText } from './values.js';

/** A column that holds images, or one thing about them. */
export interface ImageColumn {
  /** The 2 of `image2`, or empty. */
  number: string;
  /** The property of an image that it holds. Absent for the images themselves. */
  detail?: string;
}

const IMAGE_COLUMN =
  /^(?:additional)?(?:img|images?)(\d*)(?:urls?|link|src|loc|(angle|title|caption|licen[cs]e|geolocation)s?)?(\d*)$/;

/** For plain names such as `image1`, `image1url`, `image1angle`, `imageangle1` and `additionalimagelink`. */
export function parseImageColumn(plain: string): ImageColumn | undefined {
  const [whole, before = '', detail, after = ''] = IMAGE_COLUMN.exec(plain) ?? [];
  if (whole === undefined) return undefined;
  return { number: (before || after).replace(/^0+(?=\d)/, ''), detail: detail?.replace('licence', 'license') };
}

/**
 * A row's images in the order of their numbers, each with its details, such as a title. A column of details belongs to
 * the image column with the same number, or else to the one before it. If a cell has several images, `|` separates
 * their details.
 */
export function joinImageColumns(cells: readonly (ImageColumn & { value: unknown })[]): unknown[] {
  const holders = cells.flatMap(({ number, detail, value }, position) =>
    detail ? [] : { number, position, images: isBlank(value) ? [] : [...readList(value, 'images')] },
  );
  cells.forEach(({ number, detail, value }, position) => {
    if (!detail || isBlank(value)) return;
    const fitting = holders.filter((holder) => number === '' || (holder.number || '1') === number);
    const { images = [] } = fitting.findLast((holder) => holder.position < position) ?? fitting[0] ?? {};
    const text = readText(value, `images.${detail}`);
    const texts = images.length > 1 ? text.split('|') : [text];
    images.forEach((image, index) => {
      const own = texts.length > 1 ? texts[index] : text;
      if (!isBlank(own)) images[index] = { [detail]: own, ...(isObject(image) ? image : { url: image }) };
    });
  });
  return holders.sort((a, b) => Number(a.number) - Number(b.number)).flatMap(({ images }) => images);
}
