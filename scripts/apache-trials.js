// Derives from an .htaccess a folder of pages, and URLs that reach its rules. It shares no code with the host that it
// is held against.

const PAGES = [
  'index.html',
  '404.html',
  'about.html',
  'both.html',
  'both/index.html',
  'blog/index.html',
  'blog/first-post.html',
  'blog/second/index.html',
  'guide/index.htm',
  'bare/notes.txt',
  'café à.html',
  'paper.pdf',
  'robots.txt',
  'sitemap.xml',
];
const PATHS = [
  '/none',
  '/none/',
  '/none/deeper.html',
  '/blog/none',
  '/about.html/more',
  '/About.html',
  '/blog//second/',
];
const MOST_RULES = 120;

/** A text that a regular expression is likely to match. `pick` chooses among alternatives and repeats. */
function sample(pattern, pick) {
  const tokens = pattern.match(/\\.|\[\^?]?(?:\[:\w+:]|\\.|[^\]])*]|\(\?<?[:=!]|\(\?i[:)]|\{\d+,?\d*}|./g) ?? [];
  const one = (token) => {
    if (/^(\^|\$|\(\?i\)|\\[bAzZ])$/.test(token)) return '';
    if (token.startsWith('(')) return [alternatives()].map((inner) => (/[=!]/.test(token) ? '' : inner))[0];
    if (token === '.') return '.';
    if (!/^(\[.|\\[dwsS])/.test(token)) return token.at(-1);
    try {
      return [...'a1A-/. '].find((letter) => new RegExp(token).test(letter)) ?? token[1];
    } catch {
      return 'a';
    }
  };
  function alternatives() {
    const options = [''];
    for (let token = tokens.shift(); token !== undefined && token !== ')'; token = tokens.shift()) {
      if (token === '|') options.push('');
      else {
        let text = one(token);
        const repeat = /^([*+?]$|\{\d)/.test(tokens[0] ?? '') ? tokens.shift() : '';
        if (repeat && tokens[0] === '?') tokens.shift();
        if (token === '.' && /[*+]/.test(repeat)) text = pick(['about', 'blog/second', 'word']);
        else if (repeat.startsWith('{')) text = text.repeat(parseInt(repeat.slice(1), 10));
        else if (repeat === '?' || repeat === '*') text = pick([text, '']);
        options[options.length - 1] += text;
      }
    }
    return pick(options);
  }
  return alternatives();
}

/** The paths that one line may match, and those that it leads to. */
function readLine(line) {
  const [name = '', ...words] = (line.trim().match(/"[^"]*"|(?:\\ |\S)+/g) ?? []).map((word) =>
    word.replace(/^"|"?>?$/g, ''),
  );
  const samples = (pattern = '') =>
    [0, 1, 2].map((nth) => sample(pattern.replace(/^!/, ''), (options) => options[nth % options.length]));
  const rest = words.filter((word) => !/^(\d+|permanent|temp|gone|seeother|~)$/i.test(word));
  if (/^rewriterule$/i.test(name)) return { sources: samples(words[0]), targets: [words[1]] };
  if (/^redirectmatch$/i.test(name)) return { sources: samples(rest[0]) };
  if (/^redirect/i.test(name)) return { sources: [rest[0], `${rest[0]}/more`, `${rest[0]}x`] };
  if (/^(errordocument|fallbackresource|directoryindex)$/i.test(name)) return { targets: rest };
  if (/^<files/i.test(name)) {
    const names = /match/i.test(name) || words[0] === '~' ? samples(rest[0]) : [rest[0]?.replaceAll('*', 'a')];
    return { targets: names.map((one) => one?.replace(/^\.(?!ht)/, 'file.')) };
  }
  if (/query_string/i.test(words[0])) return { queries: samples(words[1]) };
  if (/request_uri/i.test(words[0])) return { sources: samples(words[1]) };
  if (/http_host/i.test(words[0])) return { hosts: samples(words[1]) };
  return {};
}

const escape = (path) => new URL(`https://host.invalid/${path.replace(/^\/+/, '').replace(/[?#\\]/g, '')}`).pathname;

/** The files to make, and the hosts and paths to ask for. */
export function deriveTrial(text) {
  const lines = text
    .split('\n')
    .map(readLine)
    .filter((line) => Object.keys(line).length > 0);
  const step = Math.ceil(lines.length / MOST_RULES);
  const all = (key) => lines.flatMap((line, at) => (at % step === 0 && line[key]) || []).filter(Boolean);

  const targets = all('targets').map((target) => target.replace(/^\/|\?.*/g, '').replace(/\/$/, '/index.html'));
  // Every third path that a rule matches has a page too, since many rules ask whether there is one.
  const shadowed = all('sources')
    .filter((_, at) => at % 3 === 0)
    .map((path) => path.replace(/^\//, '').replace(/\/$/, '/index.html'))
    .map((path) => (/\.\w+$/.test(path) ? path : `${path}.html`));
  const files = [];
  for (const file of [...PAGES, ...targets, ...shadowed]) {
    const clashes = (other) => `${other}/`.startsWith(`${file}/`) || file.startsWith(`${other}/`);
    if (/^(?!.*(\.[./]|\/\/|\.htaccess))[\w.][\w ./éà-]{1,150}(?<![/.])$/.test(file) && !files.some(clashes))
      files.push(file);
  }

  const spellings = files.flatMap((file) => {
    const stem = file.replace(/(^|\/)index\.html?$|\.(html|php)$/, '');
    return stem === file ? [file] : [file, stem, `${stem}/`];
  });
  const plain = [...spellings, 'bare', 'bare/', ...all('sources')].map(escape);
  const queries = ['a=1&b=%20', ...all('queries').slice(0, 12).map(encodeURI)];
  const withQueries = queries.flatMap((query, nth) =>
    plain.filter((_, at) => at === 2 || at % 7 === nth % 7).map((path) => `${path}?${query.replaceAll('#', '')}`),
  );

  const written = [...text.matchAll(/^\s*RewriteRule\s.*\shttps?:\/\/([a-z\d.-]+)\/?[$%]/gim)].map(([, host]) => host);
  const own = [...written, ...all('hosts')].filter((host) => /^[a-z\d-]+(\.[a-z\d-]+)+$/.test(host));
  const hosts = [...new Set([...new Set(own)].slice(0, 2).concat('www.shop.example', 'shop.example'))];
  return { files, hosts, paths: [...new Set([...plain, ...PATHS, ...withQueries])] };
}
