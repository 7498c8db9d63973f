// The projects and URLs that compare-hosts.js puts to each server. Files, rules and URLs draw on the same few words, so
// that they collide often.
const SECTIONS = ['blog', 'docs', 'shop', 'de', 'help', 'news', 'app', 'café', 'Old', 'v1.2', 'team', 'jobs'];
const NAMES = ['a', 'b', 'intro', 'index', 'über', 'x,y', 'Sale', '2024', 'faq', 'a-b'];
const ROBOTS = ['noindex', 'nofollow', 'all', 'googlebot: noindex'];

export function createDice(seed) {
  let state = seed;
  const below = (limit) => Math.floor(((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * limit);
  const pick = (...choices) => choices[below(choices.length)];
  const times = (count, make) => Array.from({ length: count }, make);
  const section = () => `/${pick(...SECTIONS)}`;
  const stem = () => section() + times(pick(0, 1, 1, 1, 2, 2), () => `/${pick(...NAMES)}`).join('');
  const path = () => stem() + pick('', '', '', '/', '/', '.html', '/index.html', '/index');
  return { pick, times, section, stem, path, name: () => pick(...NAMES) };
}

/** Pages, and URLs for them: every spelling of some, the sources of rules, and others at random. */
export function createSite(dice, sources, count) {
  const { pick, times, stem, path, name } = dice;
  const stems = times(160, stem);
  const names = [
    '/index.html',
    '/shell.html',
    ...stems.flatMap((one) =>
      pick([`${one}.html`], [`${one}/index.html`], [`${one}.html`, `${one}/index.html`], [`${one}.pdf`]),
    ),
  ];
  const spellings = stems
    .slice(0, count / 12)
    .flatMap((one) => ['', '/', '.html', '/index.html', '/index'].map((end) => one + end));
  const aimed = times(
    count / 3,
    () => pick(...sources).replace(/\*+|:\w+\*?|[@]?[({].*[)}]/g, name) + pick('', '', '', '/', '?page=2'),
  );
  const paths = ['/', '/index', '/index.html', ...spellings, ...aimed, ...times(count / 4, path)];
  return {
    files: Object.fromEntries(names.map((file) => [`dist${file}`, file])),
    paths: [...new Set(paths.map((one) => `/${one}`.replace(/\/+/g, '/')))],
  };
}

function cloudflareProject(dice, { plain, dynamic, headers, urls }) {
  const { pick, times, section, stem, path, name } = dice;
  const status = () => pick('', ' 301', ' 301', ' 302', ' 307', ' 308', ' 200', ' 200');
  const target = () => pick(path(), path(), `${stem()}?from=old`, `${stem()}#top`, 'https://elsewhere.example/page');
  const redirects = [
    ...times(plain, () => `${path()} ${target()}${status()}`),
    ...times(plain / 20, () =>
      pick(
        `${path()} ${path()} 301!`,
        `${path()} ${path()} 404`,
        `${path()} id=:id /x`,
        path(),
        `${path()} old.html`,
        `${path()} ${path()} # why`,
      ),
    ),
    ...times(dynamic, () =>
      pick(
        `${section()}/${name()}/* ${section()}/:splat${status()}`,
        `${section()}/${name()}/* ${pick('/shell', '/shell.html', '/index.html', '/')} 200`,
        `${section()}/:first/${name()} ${section()}/:first/${status()}`,
        `/:section/${name()}/${name()} /:section/${name()}${status()}`,
        `${section()}/${name()}/*.html ${section()}/:splat${status()}`,
        `${path()} ${target()}${status()}`,
      ),
    ),
  ];
  const blocks = times(headers, () => [
    pick(
      path(),
      `${section()}/*`,
      `${stem()}/*`,
      `/:section/${name()}`,
      `${section()}/*.html`,
      'https://:project.pages.dev/*',
    ),
    pick(
      `  X-Robots-Tag: ${pick(...ROBOTS)}`,
      `  x-robots-tag: ${pick(...ROBOTS)}`,
      '  ! X-Robots-Tag',
      '  X-Frame-Options: DENY',
    ),
  ]);
  const sources = [
    ...redirects.map((line) => line.split(' ')[0]),
    ...blocks.map(([source]) => source).filter((source) => source.startsWith('/')),
  ];
  const { files, paths } = createSite(dice, sources, urls);
  const rulesFiles = { 'dist/_redirects': redirects.join('\r\n'), 'dist/_headers': blocks.flat().join('\n') };
  return { hosting: 'cloudflare', files: { ...files, ...rulesFiles }, paths, rules: redirects.length + blocks.length };
}

function pagesTrial(dice, name, sizes, more) {
  const project = cloudflareProject(dice, sizes);
  const config = 'name = "trial"\npages_build_output_dir = "dist"\ncompatibility_date = "2025-01-01"\n';
  return {
    ...project,
    name: `pages, ${name}`,
    server: 'pages',
    files: { ...project.files, 'wrangler.toml': config, ...more },
  };
}

function workersTrial(dice, assets, main) {
  const project = cloudflareProject(dice, { plain: 60, dynamic: 20, headers: 20, urls: 600 });
  const own = { directory: 'dist', binding: main && 'ASSETS', ...assets };
  const config = { name: 'trial', compatibility_date: '2025-06-01', main, assets: own };
  const answer = assets.run_worker_first ? 'env.ASSETS.fetch(request)' : 'new Response("function")';
  const worker = `export default { fetch: (request, env) => ${answer} };`;
  const files = {
    ...project.files,
    'dist/404.html': 'missing',
    'wrangler.json': JSON.stringify(config),
    'worker.js': worker,
  };
  return {
    ...project,
    name: `workers, ${JSON.stringify(assets)}${main ? ' and a script' : ''}`,
    server: 'workers',
    files,
  };
}

function firebaseTrial(dice, settings) {
  const { pick, times, section, stem, path, name } = dice;
  // superstatic matches rewrites and headers against the escaped path, and redirects against the plain one.
  const inAscii = (make) => () => {
    for (;;) {
      const rule = make();
      if (/^[ -~]*$/.test(JSON.stringify(rule))) return rule;
    }
  };
  const glob = () =>
    pick(
      path(),
      path(),
      `${stem()}/${name()}/**`,
      `${section()}/${name()}/*`,
      `${section()}/*/${name()}`,
      `${section()}/@(a|b)/faq`,
      `${section()}/{intro,faq}`,
      `**/${name()}/intro.html`,
      stem().slice(1),
    );
  const redirects = times(200, () => ({
    type: pick(301, 302),
    ...pick(
      { source: glob(), destination: pick(path(), 'https://elsewhere.example/page') },
      { source: path(), destination: path() },
      { source: `${section()}/${name()}/:rest*`, destination: `${section()}/:rest*` },
      { source: `${section()}/:first/${name()}`, destination: `${section()}/:first` },
      { regex: `^${section()}/(\\d+)/(?<last>[a-z]+)$`, destination: `${section()}/:last/:1` },
    ),
  }));
  const rewrites = times(
    40,
    inAscii(() => ({
      source: pick(glob(), glob(), `${section()}/**`),
      destination: pick('/shell.html', '/index.html', '/none.html'),
    })),
  );
  const headers = times(
    60,
    inAscii(() => ({
      source: pick(glob(), `${section()}/**`),
      headers: [{ key: 'X-Robots-Tag', value: pick(...ROBOTS) }],
    })),
  );
  const all = [...redirects, ...rewrites, ...headers];
  const { files, paths } = createSite(
    dice,
    all.flatMap(({ source }) => source ?? []),
    600,
  );
  const config = JSON.stringify({ hosting: { public: 'dist', ...settings, redirects, rewrites, headers } }, null, 2);
  return {
    name: `superstatic, ${JSON.stringify(settings)}`,
    server: 'superstatic',
    hosting: 'firebase',
    files: { ...files, 'firebase.json': config },
    paths,
    rules: all.length,
  };
}

export function createTrials(seed) {
  const dice = createDice(seed);
  const handler = 'export const onRequest = () => new Response("function");';
  const functions = ['blog/[slug].js', 'shop/[[path]].js', 'help/index.js'].map((name) => [
    `functions/${name}`,
    handler,
  ]);
  const middleware = { 'functions/_middleware.js': 'export const onRequest = ({ next }) => next();' };
  const usual = { plain: 200, dynamic: 60, headers: 60, urls: 900 };
  return [
    pagesTrial(dice, 'with 404.html', usual, { 'dist/404.html': 'missing' }),
    pagesTrial(dice, 'with a 404.html in one section', usual, { 'dist/docs/404.html': 'missing' }),
    pagesTrial(
      dice,
      'past the limits on rules',
      { ...usual, dynamic: 180, headers: 140 },
      { 'dist/404.html': 'missing' },
    ),
    pagesTrial(dice, 'with functions', usual, Object.fromEntries(functions)),
    pagesTrial(dice, 'behind middleware', usual, { ...Object.fromEntries(functions), ...middleware }),
    workersTrial(dice, { not_found_handling: '404-page' }),
    workersTrial(dice, { html_handling: 'force-trailing-slash', not_found_handling: 'single-page-application' }),
    workersTrial(dice, { html_handling: 'drop-trailing-slash' }, 'worker.js'),
    workersTrial(
      dice,
      { html_handling: 'none', not_found_handling: '404-page', run_worker_first: ['/shop/*', '!/shop/a/*'] },
      'worker.js',
    ),
    ...[undefined, true].flatMap((cleanUrls) =>
      [undefined, true, false].map((trailingSlash) => firebaseTrial(dice, { cleanUrls, trailingSlash })),
    ),
  ];
}
