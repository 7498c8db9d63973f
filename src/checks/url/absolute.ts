import { NOT_RENDERED, TEMPLATE_VALUE } from '../../model/template-syntax.js';
import { parseAddress } from '../../model/url.js';
import { quote } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { listing, SITE, url } from '../example.js';
import type { Remark } from '../report.js';

const ADD_URL = "Give the entry its page's URL in <loc>, or remove the entry.";

export const urlAbsolute = createCheck({
  id: 'url/absolute',
  severity: 'error',
  requiredBy: 'protocol',
  source: 'protocol',
  title: 'A URL is missing or not absolute',
  why: 'Engines fetch a URL exactly as it is written, and do not resolve a relative one.',
  remedy: 'Write the whole URL, starting with https://. A generator usually lacks its site URL setting.',
  replacesXsd: true,
  shareOf: 'entries',
  entry({ element, loc, address }, report) {
    if (address) return;
    if (!loc) report(element, { message: 'The entry has no URL.', reason: 'are missing', remedy: ADD_URL });
    else if (loc.text === '') report(loc, { message: 'The URL is empty.', reason: 'are empty', remedy: ADD_URL });
    else report(loc, diagnose(loc.text));
  },
  failing: listing(url('/watches')),
  passing: listing(url(`${SITE}watches`)),
});

function diagnose(text: string): Remark {
  if (TEMPLATE_VALUE.test(text)) {
    return {
      message: `${quote(text)} is a template that was not rendered.`,
      reason: 'are unrendered templates',
      remedy: NOT_RENDERED,
    };
  }
  const [, stray, scheme = '', rest = ''] = /^([^a-z/]*)([a-z][a-z\d+.-]*)(?::\/*|\/\/)(.*)/is.exec(text) ?? [];
  if (stray === undefined || /^\d/.test(rest))
    return { message: `${quote(text)} is not an absolute URL.`, reason: 'are relative' };
  if (!/^h+t+p+s*$|^htps?$|^ttps?$/i.test(scheme)) {
    return { message: `${quote(text)} is not an http or https URL.`, reason: 'have another scheme' };
  }
  const meant = `${/s$/i.test(scheme) ? 'https' : 'http'}://${rest}`;
  const hint = parseAddress(meant) ? ` Did you mean ${quote(meant)}?` : '';
  return { message: `${quote(text)} is not a valid URL.${hint}`, reason: 'are mistyped' };
}
