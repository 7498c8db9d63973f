// Builds a small site with each framework of docs/hosting-recipes.md, and runs that page's commands on it: once as
// it should be, and once with the mistake that the recipe warns of.
//
//   npm install --prefix /tmp/frameworks astro @astrojs/sitemap next react react-dom vite
//   npm run build && node scripts/try-recipes.js /tmp/frameworks [name of a recipe]
//
// It needs hugo on PATH, and a Node that the frameworks accept. The sites are written into the frameworks' folder.
// The recipe for nginx needs only nginx on PATH, and any empty folder: node scripts/try-recipes.js /tmp/empty nginx
import { resolve } from 'node:path';
import { frameworks, runRecipes, SITE } from './recipe-steps.js';

const astroPage = (title) =>
  `<html lang="en"><head><title>${title}</title><link rel="canonical" href={new URL(Astro.url.pathname, Astro.site)} /></head><body><h1>${title}</h1></body></html>`;
const nextPage = (title, path) =>
  `export const metadata = { title: '${title}', alternates: { canonical: '${SITE}${path}' } };\nexport default () => <h1>${title}</h1>;`;
const nextApp = (config, paths) => ({
  'package.json': '{}',
  'next.config.mjs': `export default { turbopack: { root: ${JSON.stringify(resolve(frameworks))} }, ${config} };`,
  'app/layout.js': 'export default ({ children }) => <html lang="en"><body>{children}</body></html>;',
  'app/page.js': nextPage('Home', '/'),
  'app/about/page.js': nextPage('About', '/about'),
  'app/sitemap.js': `export const dynamic = 'force-static';\nexport default () => ${JSON.stringify(paths.map((path) => ({ url: SITE + path })))};`,
  'public/robots.txt': `Sitemap: ${SITE}/sitemap.xml\n`,
});
const hugoPost = (title, more = '') => `---\ntitle: ${title}\n${more}---\nWords on ${title}.\n`;

/** Runs in the foreground and without root: all that nginx writes goes to .nginx-run. */
const NGINX_WRAPPER = `daemon off;
pid .nginx-run/pid;
error_log stderr;
events {}
http {
  types { text/html html; application/xml xml; text/plain txt; text/css css; text/javascript js; }
  access_log off;
  client_body_temp_path .nginx-run;
  proxy_temp_path .nginx-run;
  fastcgi_temp_path .nginx-run;
  uwsgi_temp_path .nginx-run;
  scgi_temp_path .nginx-run;
  server {
    listen 127.0.0.1:4318;
    root dist;
    include nginx/site.conf;
  }
}
`;
const NGINX_RULES = `rewrite ^/team/$ /about permanent;
location / { try_files $uri $uri.html $uri/ =404; }
location /drafts/ { add_header X-Robots-Tag noindex; }
`;

const RECIPES = {
  astro({ write, build, keep, audit }) {
    write({
      'package.json': '{ "type": "module" }',
      'astro.config.mjs': `import sitemap from '@astrojs/sitemap';\nexport default { site: '${SITE}', integrations: [sitemap()] };`,
      'src/pages/index.astro': astroPage('Home'),
      'src/pages/pricing.astro': astroPage('Pricing'),
      'src/pages/404.astro': '<html><head><title>Not found</title></head><body><h1>Not found</h1></body></html>',
      'public/robots.txt': `Sitemap: ${SITE}/sitemap-index.xml\n`,
      'netlify.toml': '[build]\npublish = "dist"\n',
    });
    build('astro build');
    audit('dist', 0, []);
    audit('dist --hosting cloudflare', 0, []);
    keep('dist', 'previous');
    write({ 'src/pages/pricing.astro': null, 'src/pages/plans.astro': astroPage('Plans') });
    build('astro build');
    audit('dist --against previous', 0, ['change/removed-without-redirect']);
    write({ 'public/_redirects': '/pricing/ /plans/ 301\n/sitemap.xml /sitemap-index.xml 301\n' });
    build('astro build');
    audit('dist --against previous --min-drop 1', 0, []);
    write({
      'netlify.toml': null,
      'public/_redirects': null,
      'dist/_redirects': null,
      'vercel.json': '{ "trailingSlash": false }',
    });
    audit('dist', 1, ['page/redirect']);
  },

  'next-export'({ write, build, audit }) {
    write(nextApp("output: 'export'", ['/', '/about']));
    build('next build');
    for (const host of ['cloudflare', 'netlify', 'github-pages', 'vercel']) audit(`out --hosting ${host}`, 0, []);
    write({ 'firebase.json': '{ "hosting": { "public": "out" } }' });
    audit('out', 1, ['page/status']);
    write({ 'firebase.json': '{ "hosting": { "public": "out", "cleanUrls": true } }' });
    audit('out', 0, []);
  },

  'next-server'({ write, build, audit }) {
    const redirect = "redirects: async () => [{ source: '/team', destination: '/about', permanent: true }]";
    const start = `${SITE} --map ${SITE}=http://127.0.0.1:4317 --start 'next start --hostname 127.0.0.1 --port 4317'`;
    write(nextApp(redirect, ['/', '/about', '/team']));
    audit(start, 2);
    build('next build');
    audit(start, 1, ['page/redirect']);
    write(nextApp(redirect, ['/', '/about']));
    build('next build');
    audit(start, 0, []);
  },

  hugo({ write, build, keep, audit }) {
    const layout =
      '<!doctype html><html lang="en"><head><title>{{ .Title }}</title><link rel="canonical" href="{{ .Permalink }}"></head><body><h1>{{ .Title }}</h1>{{ .Content }}</body></html>';
    write({
      'hugo.toml': `baseURL = "${SITE}/handbook/"\ntitle = "Handbook"\ndisableKinds = ["taxonomy", "term", "rss"]\n`,
      'layouts/all.html': layout,
      'content/posts/boots.md': hugoPost('Boots'),
      'static/.nojekyll': '',
    });
    build('hugo --minify');
    const flags = `--base-url ${SITE}/handbook/`;
    audit(`public ${flags}`, 0, []);
    keep('public', 'previous');
    write({ public: null, 'content/posts/boots.md': null, 'content/posts/shoes.md': hugoPost('Shoes') });
    build('hugo --minify');
    audit(`public ${flags} --against previous --min-drop 1`, 1, ['change/removed-without-redirect', 'change/url-drop']);
    write({ 'content/posts/shoes.md': hugoPost('Shoes', 'aliases: [/posts/boots/]\n') });
    build('hugo --minify');
    audit(`public ${flags} --against previous --min-drop 1`, 0, []);
  },

  vite({ write, build, audit }) {
    const urls = ['/', '/boots'].map((path) => `<url><loc>${SITE}${path}</loc></url>`).join('');
    write({
      'package.json': '{ "type": "module" }',
      'index.html':
        '<!doctype html><html lang="en"><head><title>Shop</title></head><body><div id="app"></div><script type="module" src="/main.js"></script></body></html>',
      'main.js': `document.head.insertAdjacentHTML('beforeend', '<link rel="canonical" href="${SITE}' + location.pathname + '">');
        const titles = { '/': 'Welcome to the shop', '/boots': 'Boots for all weathers' };
        document.querySelector('#app').innerHTML = '<h1>' + (titles[location.pathname] ?? 'Page not found') + '</h1>';`,
      'public/robots.txt': `Sitemap: ${SITE}/sitemap.xml\n`,
      'public/sitemap.xml': `<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${urls}</urlset>`,
      'vercel.json': '{}',
    });
    build('vite build');
    audit('dist --render', 1, ['page/status']);
    write({ 'vercel.json': '{ "rewrites": [{ "source": "/(.*)", "destination": "/index.html" }] }' });
    audit('dist', 2, []);
    audit('dist --render', 0, []);
    write({
      'vercel.json': null,
      'firebase.json':
        '{ "hosting": { "public": "dist", "rewrites": [{ "source": "**", "destination": "/index.html" }] } }',
    });
    audit('dist --render', 0, []);
    write({ 'firebase.json': null, 'dist/_redirects': '/* /index.html 200\n' });
    audit('dist --render --hosting netlify', 0, []);
    write({ 'dist/_redirects': null });
    audit('dist --render --hosting cloudflare', 0, []);
  },

  nginx({ write, audit }) {
    const page = (path) =>
      `<!doctype html><html lang="en"><head><title>Page ${path}</title><link rel="canonical" href="${SITE}${path}"></head><body><h1>Page ${path}</h1></body></html>`;
    const listing = (...paths) => ({
      'dist/sitemap.xml': `<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${paths.map((path) => `<url><loc>${SITE}${path}</loc></url>`).join('')}</urlset>`,
    });
    const start = `${SITE} --map ${SITE}=http://127.0.0.1:4318 --start 'nginx -p "$PWD" -e stderr -c audit.conf'`;
    write({
      'audit.conf': NGINX_WRAPPER,
      'nginx/site.conf': NGINX_RULES,
      'dist/robots.txt': `Sitemap: ${SITE}/sitemap.xml\n`,
      'dist/index.html': page('/'),
      'dist/about.html': page('/about'),
      'dist/drafts/index.html': page('/drafts/'),
      ...listing('/', '/about', '/team/', '/drafts/'),
    });
    audit('dist --hosting nginx', 2, []);
    audit(start, 1, ['page/noindex', 'page/redirect']);
    write(listing('/', '/about'));
    audit(start, 0, []);

    // As a virtual host behind a proxy that ends TLS, beside a default server that serves nothing.
    const asVirtualHost = (refusal) =>
      NGINX_WRAPPER.replace(
        'server {',
        `server { listen 127.0.0.1:4318 default_server; ${refusal} }\nserver {`,
      ).replace(
        'root dist;',
        `$& server_name www.shop.example; if ($http_x_forwarded_proto != https) { return 301 https://$host$request_uri; }`,
      );
    for (const refusal of ['return 404;', 'return 444;', 'return 200 "Welcome";', `return 301 ${SITE}$request_uri;`]) {
      write({ 'audit.conf': asVirtualHost(refusal) });
      audit(start, 0, []);
    }
    // The user's own header stands, even where it makes the server redirect in a loop.
    audit(`${start} --header 'X-Forwarded-Proto: http'`, 1, ['file/unreadable', 'robots/no-sitemap']);
  },
};

await runRecipes(RECIPES);
