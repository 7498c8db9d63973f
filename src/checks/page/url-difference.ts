import { withoutQuery } from '../../model/url.js';

const withoutScheme = (href: string): string => href.slice(href.indexOf('/'));

/** Each makes two URLs equal if they differ in its way only, and says what must be done to the first. */
const DIFFERENCES: { level: (href: string) => string; change: (to: string) => string }[] = [
  { level: withoutScheme, change: (to) => `switch to ${to.startsWith('https') ? 'https' : 'http'}` },
  {
    level: (href) => href.replace('//www.', '//'),
    change: (to) => `${/^\w+:\/\/www\./.test(to) ? 'add' : 'drop'} www`,
  },
  {
    level: (href) => href.replace(/\/(?=\?|$)/, ''),
    change: (to) => `${/\/(\?|$)/.test(to) ? 'add a' : 'drop the'} slash`,
  },
  {
    level: (href) => href.replace(/\/index\.html?(?=\?|$)/, '/'),
    change: (to) => `${to.includes('/index.htm') ? 'add' : 'drop'} index.html`,
  },
  {
    level: (href) => href.replace(/(?<!\/index)\.html(?=\?|$)/, ''),
    change: (to) => `${to.includes('.html') ? 'add' : 'drop'} .html`,
  },
  { level: (href) => href.toLowerCase(), change: () => 'change the letter case' },
  { level: withoutQuery, change: (to) => `${to.includes('?') ? 'change' : 'drop'} the query` },
];

/** How a URL must be respelled to give another, such as "add a slash". Undefined when they are different pages. */
export function respelling(from: string, to: string): string | undefined {
  const equalUnder = (ways: typeof DIFFERENCES): boolean => {
    const level = (href: string): string => ways.reduceRight((text, way) => way.level(text), href);
    return level(from) === level(to);
  };
  if (from === to || !equalUnder(DIFFERENCES)) return undefined;
  let needed = DIFFERENCES;
  for (const way of DIFFERENCES) {
    const rest = needed.filter((other) => other !== way);
    if (equalUnder(rest)) needed = rest;
  }
  return needed.map(({ change }) => change(to)).join(' and ');
}

/** The kind of place that a different page is, as seen from `from`. */
export function describeTarget(from: string, to: string): string {
  const target = new URL(to);
  if (target.host !== new URL(from).host) return `a page on ${target.host}`;
  return target.pathname === '/' ? 'the home page' : 'another page';
}

/** Whether two URLs have one host, with or without www. */
export function isOnSameSite(a: string, b: string): boolean {
  const [one, other] = [a, b].map((href) => new URL(href).hostname.replace(/^www\./, ''));
  return one === other;
}
