import { expect, it } from 'vitest';
import { built, hosted } from '../../support/hosting.js';

const PAGES = built('index.html', 'a.html', 'b/index.html', 'c/index.htm');
const server = (rules) => `server {\n  listen 80;\n  root /usr/share/nginx/html;\n${rules}\n}`;
const nginx = (rules, files = {}) => hosted({ ...PAGES, 'nginx.conf': server(rules), ...files });
const PATHS = ['/', '/a', '/a.html', '/b', '/b/', '/c/', '/none'];

it('serves a bare root without adding .html', async () => {
  const { ask, host } = await hosted(PAGES, 'nginx');
  expect(PATHS.map(ask)).toEqual(['index.html', 404, 'a.html', '301 /b/', 'b/index.html', 403, 404]);
  expect([ask('/c?x=1'), ask('/a.html/'), host.config]).toEqual(['301 /c/?x=1', 404, undefined]);
});

it.each([
  ['location / { try_files $uri $uri/ /index.html?$args; }', ['index.html', '301 /b/', 403, 'index.html']],
  [
    'location / { index index.html index.htm; try_files $uri $uri.html $uri/ =404; }',
    ['a.html', '301 /b/', 'c/index.htm', 404],
  ],
  ['try_files $uri $uri/index.html =410;', [410, 'b/index.html', 410, 410]],
  ['location / { try_files $uri /gone.html; }', [500, 500, 500, 500]],
  ['try_files $uri.html =404; location / { }', [404, '301 /b/', 403, 404]],
])('applies %s', async (rules, expected) => {
  expect(['/a', '/b', '/c/', '/none'].map((await nginx(rules)).ask)).toEqual(expected);
});

it('knows the fallback of try_files for one', async () => {
  const { get } = await nginx('location / { try_files $uri $uri/ /index.html; }');
  expect([get('/none').hosted, get('/b/').hosted]).toEqual([{ rule: 'nginx.conf:4', fallback: true }, undefined]);
});

it.each([
  ['gzip on; add_header X-Frame-Options DENY; error_page 404 /404.html; deny 10.0.0.1; # return 301 /;', []],
  ['location ~ /\\.ht { deny all; } location = /50x.html { root /var/www; } include /etc/nginx/mime.types;', []],
  ["if ($host = 'shop.example') { return 301 https://www.shop.example; } if ($scheme != https) { return 301 /; }", []],
  ['rewrite ^/a(\\.html)?$ /b/ permanent;', ['/a', '/a.html']],
  ['location /b/ { proxy_pass http://app; }', ['/b', '/b/']],
  ['location = /a { return 301 /b/; }', ['/a']],
  ['location ~* "\\.HTML{1}$" { add_header X-Robots-Tag noindex; }', ['/', '/a.html', '/b/']],
  ['location ^~ /b/ { } location ~ \\.html$ { deny all; }', ['/', '/a.html']],
  [
    'add_header X-Robots-Tag none; location / { expires 1d; } location /a { add_header A b; }',
    ['/', '/b', '/b/', '/c/', '/none'],
  ],
  ['if ($request_uri ~ ^/c/) { return 410; }', ['/c/']],
  ['location /c/ { alias /srv/c/; } location /a { root /srv; }', ['/a', '/a.html', '/c/']],
  ['location / { try_files $uri $uri/ @app; }', ['/a', '/none']],
  ['error_page 404 =200 /index.html;', ['/a', '/none']],
  ['autoindex on;', ['/c/']],
  ['if ($http_user_agent ~ bot) { return 403; }', PATHS],
  ['include snippets/unknown.conf;', PATHS],
  ['location ~ \\Aa++ { }', PATHS],
])('leaves open only what %s could change', async (rules, expected) => {
  const { get } = await nginx(rules);
  const open = PATHS.filter((path) => get(path).kind === 'unchecked');
  expect(open).toEqual(expected);
  for (const path of open)
    expect(get(path)).toMatchObject({
      code: 'unread-rules',
      reason: expect.stringMatching(/^nginx\.conf:4 .*--start/),
    });
});

it('applies the redirects on the request line that come before any other rule', async () => {
  const moved = (name) => `if ($request_uri ~ "^/${name}/([a-z]+)(?:\\?|$)") { return 301 "/new/$1$is_args$args"; }`;
  const { ask } = await nginx([moved('first'), 'rewrite ^/other /a.html;', moved('later')].join('\n'));
  expect(['/first/x?y=1', '/first/1', '/a.html', '/later/x'].map(ask)).toEqual([
    '301 /new/x?y=1',
    404,
    'a.html',
    expect.stringContaining('nginx.conf:6 has "if"'),
  ]);
});

it('takes the server for the name and the scheme of the URL', async () => {
  const config = `http {
    server { listen 80; server_name www.shop.example; return 301 https://$host$request_uri; }
    server { listen 443 ssl; server_name api.shop.example; location / { proxy_pass http://api; } }
    server { listen 443 ssl; server_name www.shop.example; root dist; try_files $uri.html =404; }
  }`;
  const { ask, host } = await hosted({ ...PAGES, 'nginx.conf': config });
  expect([ask('/a'), host.config.namesFolder]).toEqual(['a.html', true]);
});

it('leaves open what two servers that may both be meant differ on', async () => {
  const { ask } = await hosted({
    ...PAGES,
    'nginx/a.conf': server(''),
    'nginx/b.conf': server('try_files $uri $uri.html =404;'),
  });
  expect([ask('/a.html'), ask('/a')]).toEqual(['a.html', expect.stringContaining('nginx/a.conf:1 and nginx/b.conf:1')]);
});

it('reads a template with its includes, under the http block of the main file', async () => {
  const { ask } = await hosted({
    ...PAGES,
    'docker/nginx/nginx.conf': 'events {} http { index index.htm; include /etc/nginx/conf.d/*.conf; }',
    'docker/nginx/default.conf.template': '\uFEFFserver {\r\nlisten ${PORT};\r\ninclude /etc/nginx/moved.conf;\r\n}',
    'docker/nginx/moved.conf': 'location = /a { return 301 /b/; }',
  });
  expect([ask('/c/'), ask('/a')]).toEqual(['c/index.htm', expect.stringContaining('moved.conf:1 has "return"')]);
});

it('gives no answer under a config that it cannot parse', async () => {
  expect((await nginx('{% if moved %}')).ask('/')).toContain('nginx.conf cannot be read');
});

it('is not chosen by a config that has no server', async () => {
  const { host } = await hosted({ ...PAGES, 'nginx/gzip.conf': 'gzip on;', 'config/redis.conf': 'port 1' });
  expect(host.name).toBe('a plain static host');
});
