// The projects and URLs that compare-hosts.js puts to nginx and to Azure's emulator.
import { createDice, createSite } from './host-trials.js';

/** What stands in a `server` block after its `root`. */
const NGINX_RULES = {
  'a bare root': '',
  'a single-page app': 'location / { try_files $uri $uri/ /shell.html; }',
  'clean URLs': 'location / { try_files $uri $uri.html $uri/ =404; }\nerror_page 404 /shell.html;',
  'indexes without a redirect': 'try_files $uri $uri/index.html $uri.html /index.html =404;',
  'a missing fallback': 'location / { try_files $uri /none.html?$args; }',
  'several indexes': 'index intro.html index.html;\nlocation /docs/ { index faq.html; }',
  'locations with try_files': String.raw`
    location / { try_files $uri $uri/ /index.html; }
    location ~* \.(PDF|css)$ { expires 1y; add_header Cache-Control "public"; }
    location ^~ /app/ { try_files $uri /shell.html; location /app/a { } }
    location /café { try_files $uri.html =410; }
    location = /blog { try_files /shell.html =404; }
    location /help { location ~ /(a|b)$ { try_files $uri.html =404; } }`,
  'rules of its own': String.raw`
    rewrite ^/Old/(.*)$ /news/$1 permanent;
    if ($request_uri ~ "^/jobs/.*/index\.html$") { return 301 /jobs/; }
    if ($host = old.example) { return 301 /; }
    location / { try_files $uri $uri.html $uri/ =404; }
    location /team/ { deny all; }
    location = /de { return 302 /de/; }
    location /help/ { add_header X-Robots-Tag noindex; location ~ \.pdf$ { add_header X-Frame-Options DENY; } }
    location ~ ^/news/.*index\.html$ { add_header X-Robots-Tag nofollow; }
    location /shop/ { error_page 404 =200 /shell.html; }
    location /docs/ { try_files $uri @other; }
    location /v1.2/ { root /nowhere; }
    location @other { return 410; }`,
};

function nginxTrial(dice, name, rules) {
  const { files, paths } = createSite(dice, ['/', '/blog', '/de'], 900);
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path tmp;`);
  const config = (port) => `daemon off; master_process off; pid pid; error_log stderr crit; events {}
    http { access_log off; ${temporary.join(' ')} server { listen 127.0.0.1:${port}; root dist;\n${rules}\n} }`;
  return {
    name: `nginx, ${name}`,
    server: 'nginx',
    hosting: 'nginx',
    files: { ...files, 'nginx.conf': config },
    paths,
    rules: rules.split('\n').filter(Boolean).length,
  };
}

/**
 * The emulator departs from Azure's documentation on clean URLs, on closing slashes, on escapes, and on a `*` that
 * follows no slash. So routes and URLs here are in ASCII and name a file, or a directory of a wildcard with its slash.
 */
function azureTrial(dice, name, settings) {
  const { pick, times, section, stem } = dice;
  const isPlain = (path) => /^[\w/.-]+$/.test(path) && !path.includes('v1.2');
  const routes = times(60, () => ({
    route: pick(`${stem()}.html`, `${stem()}/index.html`, `${section()}/${dice.name()}/*`, `${stem()}/*.{pdf,png}`),
    ...pick(
      { redirect: `${section()}/moved`, statusCode: 301 },
      { redirect: 'https://elsewhere.example/page' },
      { rewrite: '/shell.html' },
      { rewrite: '/shell.html', headers: { 'X-Robots-Tag': 'noindex' } },
      { allowedRoles: ['authenticated'] },
      { allowedRoles: ['anonymous'], headers: { 'X-Robots-Tag': '' } },
      { statusCode: pick(401, 403, 404) },
      { methods: ['POST'], statusCode: 403 },
      { headers: { 'X-Robots-Tag': 'noindex' } },
    ),
  })).filter(({ route }) => isPlain(route.replace(/\*.*/, '')));
  const { files, paths } = createSite(
    dice,
    routes.map(({ route }) => route),
    1500,
  );
  const hasPage = (path) => `dist${path.replace(/\/$/, '.html')}` in files;
  const pdfs = Object.keys(files).flatMap((file) => (file.endsWith('.pdf') ? file.slice('dist'.length) : []));
  return {
    name: `azure, ${name}`,
    server: 'azure',
    hosting: 'azure',
    files: { ...files, 'dist/staticwebapp.config.json': JSON.stringify({ routes, ...settings }, null, 2) },
    paths: [...paths, ...pdfs].filter(
      (path) => isPlain(path) && (/\.\w+$/.test(path) || (/^[^.]*\/$/.test(path) && !hasPage(path))),
    ),
    rules: routes.length,
  };
}

export function createServerTrials(seed) {
  const dice = createDice(seed);
  return [
    ...Object.entries(NGINX_RULES).map(([name, rules]) => nginxTrial(dice, name, rules)),
    azureTrial(dice, 'routes alone', {}),
    azureTrial(dice, 'a fallback', {
      navigationFallback: { rewrite: '/shell.html', exclude: ['/docs/*', '/blog/*.{html,pdf}'] },
      globalHeaders: { 'X-Robots-Tag': 'nofollow' },
    }),
    azureTrial(dice, 'overrides', {
      responseOverrides: {
        401: { redirect: '/login', statusCode: 302 },
        403: { rewrite: '/shell.html' },
        404: { rewrite: '/shell.html', statusCode: 200 },
      },
    }),
  ];
}
