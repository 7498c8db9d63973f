import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseRobots } from '../../src/parse/robots.js';
import { Pattern } from '../../src/parse/robots-pattern.js';

const blocked = (text, path, agent = undefined) => parseRobots(text).blocker(path, agent) !== undefined;

describe('rules', () => {
  it.each([
    ['Disallow: /fish', '/fish.html', true],
    ['Disallow: /fish', '/Fish.html', false],
    ['Disallow: /fish/', '/fish', false],
    ['Disallow: /*.php$', '/a/b.php', true],
    ['Disallow: /*.php$', '/a/b.php?x=1', false],
    ['Disallow: /*?sort=', '/shoes?sort=price', true],
    ['Disallow: *.pdf', '/a.pdf', true],
    ['Disallow: fish', '/fish', false],
    ['Disallow:', '/a', false],
    ['Disallow: /', '/robots.txt', false],
    ['Disallow: /\nAllow: /p', '/page', false],
    ['Allow: /page\nDisallow: /*.htm', '/page.htm', true],
    ['Disallow: /folder\nAllow: /folder', '/folder/page', false],
    ['Allow: /$\nDisallow: /', '/', false],
    ['Allow: /$\nDisallow: /', '/page', true],
    ['Disallow: /\nAllow: /d/index.html', '/d/', false],
    ['Disallow: /café', '/caf%C3%A9', true],
    ['Disallow: /caf%c3%a9', '/caf%C3%A9', true],
    ['Disallow: /%62az', '/baz', true],
    ['Disallow: /a%2Fb', '/a/b', false],
    ['Disallow: /star-%2A', '/star-*', false],
    ['Disallow: /star-%2A', '/star-%2a', true],
    ['Disallow: /*[', '/a%5Bb%5D', false],
    ['Disallow: /*[', '/a[b]', true],
    ['Disallow: /*%5b', '/a%5Bb%5D', true],
    ['Disallow: /*%5B', '/a[b]', false],
    ['Disallow: /*|', '/a%7Cb', false],
    ['Disallow: /a b', '/a%20b', false],
    ['Disallow: /a[\nAllow: /*bc', '/a[bc', false],
    ['Disallow: /price$s', '/price$s', true],
    ['Disallow: /a # old', '/a', true],
    ['Dissalow: /a', '/a', true],
    ['Disallow /a', '/a', true],
    ['Disallow /a and more', '/a', false],
  ])('%j on %s blocks: %s', (rules, path, expected) => {
    expect(blocked(`User-agent: *\n${rules}`, path)).toBe(expected);
  });

  it('names the rule and its line', () => {
    const robots = parseRobots('\uFEFFUser-agent: *\r\n\r  Disallow: /a # why\n');
    expect(robots.blocker('/a')).toEqual({ text: 'Disallow: /a', line: 3 });
  });

  it('reads the first 500 KiB only', () => {
    expect(blocked(`User-agent: *\n${'# filler\n'.repeat(57_000)}Disallow: /a`, '/a')).toBe(false);
  });

  it('matches as the equivalent regular expression does', () => {
    const text = (letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 8 });
    const property = fc.property(text('ab/*'), fc.constantFrom('', '$'), text('ab/'), (body, end, path) => {
      const expected = new RegExp(`^${body.replaceAll('*', '.*')}${end}`).test(path);
      expect(new Pattern(body + end).matches(path)).toBe(expected);
    });
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });

  it('finishes on a pattern that would make a regular expression backtrack for ever', () => {
    expect(blocked(`User-agent: *\nDisallow: /${'*a'.repeat(500)}*b`, `/${'a'.repeat(2000)}`)).toBe(false);
  });
});

describe('groups', () => {
  it.each([
    ['a Googlebot group replaces *', 'User-agent: *\nDisallow: /a\nUser-agent: GoogleBot/2.1\nDisallow: /b', false],
    ['even when it has no rules', 'User-agent: *\nDisallow: /a\nUser-agent: googlebot', false],
    ['equal groups merge', 'User-agent: googlebot\nAllow: /x\nUser-agent: googlebot\nDisallow: /a', true],
    ['other records end no group', 'User-agent: *\nSitemap: /s\nCrawl-delay: 1\n\nUser-agent: b\nDisallow: /a', true],
    ['a rule before any group is ignored', 'Disallow: /a\nUser-agent: *', false],
    ['a longer name is another crawler', 'User-agent: googlebot-news\nDisallow: /a', false],
  ])('%s', (_, text, expected) => {
    expect(blocked(text, '/a')).toBe(expected);
    expect(parseRobots(text).hasRules).toBe(expected || text.includes('/b'));
  });

  it('lets the image crawler fall back on Googlebot', () => {
    expect(blocked('User-agent: googlebot\nDisallow: /a', '/a', 'googlebot-image')).toBe(true);
  });
});

it('finds Sitemap lines anywhere, with their positions', () => {
  expect(parseRobots('User-agent: *\n SITEMAP:  https://a.example/s.xml \nsite-map:/t.xml').sitemaps).toEqual([
    { url: 'https://a.example/s.xml', line: 2, column: 12 },
    { url: '/t.xml', line: 3, column: 10 },
  ]);
});

it('drops only the blanket rule for staging', () => {
  const robots = parseRobots('User-agent: *\nDisallow: /\nDisallow: /private', { staging: true });
  expect([robots.blocker('/a'), robots.blocker('/private')?.line]).toEqual([undefined, 3]);
});

it('reads past long lines that have no colon', () => {
  const robots = parseRobots(`${`${'a'.repeat(16_000)}\n`.repeat(30)}User-agent *\nDisallow   /a\nDisallow /b c`);
  expect([robots.blocker('/a')?.line, robots.blocker('/b c')]).toEqual([32, undefined]);
});
