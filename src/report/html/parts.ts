import type { Severity } from '../../model/finding.js';
import { clip, counted, formatNumber } from '../../model/wording.js';
import { type Content, type Markup, markup } from '../markup.js';
import type { Filter } from './data/filter.js';
import { decodeUrls } from './data/spelling.js';

export type Tone = Severity | 'good' | 'accent' | 'muted' | 'violet';

/** One titled part of the page, with its entry in the navigation. */
export interface Section {
  id: string;
  title: string;
  /** Its name in the navigation, where the title is too long. */
  tab?: string;
  /** Otherwise it says, while a filter is on, that its totals are those of the whole site. */
  followsFilter?: boolean;
  lead?: Content;
  body: Content;
}

export const SEVERITY_NAMES = { error: 'Error', warning: 'Warning', info: 'Notice' } as const;
const TEXT_LENGTH = 400;
const LINK_LENGTH = 2100;
const OPEN_ROWS = 12;

/** Cuts users' text short, so that a long one cannot swell the page. */
export function short(text: string): string {
  return clip(text, TEXT_LENGTH);
}

/** Text as a reader would write it: without the site's origin, and with letters in place of their escapes. */
export function readable(origin: string | undefined, text: string): string {
  const ease = (piece: string): string => decodeUrls(origin ? piece.replaceAll(`${origin}/`, '/') : piece);
  // What a message quotes is meant letter for letter, as in: Write "https://shop.example/caf%C3%A9".
  return short(text.replace(/"[^"]*"|[^"]+/g, (piece) => (piece.startsWith('"') ? piece : ease(piece))));
}

export function badge(severity: Severity): Markup {
  return markup`<span class="badge ${severity}">${SEVERITY_NAMES[severity]}</span>`;
}

/** A bar that repeats a figure printed beside it, so it is hidden from screen readers. */
export function bar(share: number, tone: Tone): Markup {
  const width = share > 0 ? Math.max(1.5, Math.min(100, share * 100)).toFixed(1) : 0;
  return markup`<span class="bar ${tone}" aria-hidden="true"><i style="width:${width}%"></i></span>`;
}

/** A link only for an http(s) URL; anything else stays text. */
export function link(url: string, label: Content = short(url)): Markup {
  const safe = /^https?:\/\/[^\s"<>\\]+$/i.test(url) && url.length <= LINK_LENGTH;
  return safe ? markup`<a href="${url}" rel="noreferrer">${label}</a>` : markup`<span>${label}</span>`;
}

/** The address of a part of the report with a filter on. */
export function hashOf(section: string, filter: Filter): string {
  const query = new URLSearchParams(Object.entries(filter).filter(([, value]) => value)).toString();
  return `#${section}${query && `?${query}`}`;
}

/** The address of a whole list. Its empty filter takes off any that is on, so a count leads to as many rows. */
export function hashOfList(id: number): string {
  return `#list-${id}?`;
}

export function numberCell(value: number): Markup {
  return markup`<td class="number${value === 0 && ' zero'}">${formatNumber(value)}</td>`;
}

/** A count that leads to what it counts, unless it is 0. */
export function linkedCount(value: number, hash: string): Content {
  return value === 0 ? 0 : markup`<a href="${hash}">${formatNumber(value)}</a>`;
}

export function linkedCell(value: number, hash: string): Markup {
  return value === 0 ? numberCell(0) : markup`<td class="number">${linkedCount(value, hash)}</td>`;
}

/** A heading that starts with `#` is for a column of numbers. On a narrow screen each cell gets its heading as a label. */
export function table(label: string, headings: string[], rows: Content): Markup {
  const labels = headings.map((heading, at) => `--label-${at + 1}:"${heading.replace(/^#/, '')}"`).join(';');
  const cells = headings.map(
    (heading) =>
      markup`<th scope="col"${heading.startsWith('#') && markup` class="number"`}>${heading.replace(/^#/, '')}</th>`,
  );
  return markup`<div class="scroll" tabindex="0" role="group" aria-label="${label}"><table class="stacks" style="${labels}"><thead><tr>${cells}</tr></thead><tbody>${rows}</tbody></table></div>`;
}

/** The first rows, and the others folded away. */
export function longTable(headings: string[], rows: readonly Markup[], noun: string): Markup {
  const open = rows.length > OPEN_ROWS + 3 ? OPEN_ROWS : rows.length;
  const rest = rows.slice(open);
  return markup`${table(`By ${noun}`, headings, rows.slice(0, open))}${
    rest.length > 0 &&
    markup`<details class="more"><summary>${counted(rest.length, `more ${noun}`)}<span class="printed">, in the HTML file</span></summary>${table(`More, by ${noun}`, headings, rest)}</details>`
  }`;
}

export function figure(label: string, value: Content, detail: Content, tone?: Tone | false): Markup {
  return markup`<div class="card ${tone}"><dt>${label}</dt><dd class="value">${value}</dd><dd>${detail}</dd></div>`;
}

export function bullets(lines: readonly string[]): Markup {
  return markup`<ul class="bullets">${lines.map((line) => markup`<li>${clip(line, 2 * TEXT_LENGTH)}</li>`)}</ul>`;
}

export function card(title: Content, body: Content): Markup {
  return markup`<div class="card padded"><h3>${title}</h3>${body}</div>`;
}
