// Installs the package as users do, and runs each main command from it.
//
//   node scripts/try-installs.js [folder with another Node and its npm]...
//
// The git URL gives the last commit, and the tarball the files as they are. Exits 1 if any step fails.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const GIT_URL = `git+${pathToFileURL(ROOT).href}`;
const SITE = 'https://www.shop.example/';
const LIBRARY = "import { lint } from 'sitemapctl'; console.log((await lint('out')).verdict);";

/** Each is a command, its exit code, and words of its output. */
const ALWAYS = [
  [`npx sitemapctl generate pages.csv --base-url ${SITE} --out out`, 0, '2 URLs'],
  ['npx sitemapctl lint out --config settings.yaml', 0, 'Passed'],
  ['npx sitemapctl audit site --hosting netlify --format html=report.html', 1, 'page/noindex'],
  ['npx sitemapctl audit site --render', 2, 'playwright-core'],
  ['node library.mjs', 0, 'pass'],
  [`node -p "fs.readdirSync('node_modules/sitemapctl/docs/images').join()"`, 0, 'report.png'],
  [`node -p "fs.readFileSync('node_modules/sitemapctl/dist/check-ids.d.ts', 'utf8')"`, 0, "'page/noindex'"],
];
const WITH_RUN_FILES = [
  ['npx sitemapctl lint out --format sqlite=run.db', 0, 'Passed'],
  [`npx sitemapctl inspect ${SITE}a run.db`, 0, 'sitemap'],
];
const WITHOUT_RUN_FILES = [
  ['npx sitemapctl lint out --format sqlite=run.db', 2, '--include=optional'],
  // What that message advises. Without scripts, because only libxmljs2 needs them.
  ['npm install --include=optional --ignore-scripts', 0, 'added'],
  ...WITH_RUN_FILES,
];

const scratch = mkdtempSync(join(tmpdir(), 'sitemapctl-installs-'));
const shell = (command, cwd, env) => spawnSync(command, { cwd, env, shell: true, encoding: 'utf8' });
const tarball = join(scratch, shell(`npm pack --pack-destination "${scratch}"`, ROOT).stdout.trim().split('\n').at(-1));
const WAYS = [
  ['tarball', `npm install --ignore-scripts "${tarball}"`, WITH_RUN_FILES],
  ['tarball, nothing optional', `npm install --omit=optional "${tarball}"`, WITHOUT_RUN_FILES],
  ['git URL', `npm install ${GIT_URL}`, WITH_RUN_FILES],
  ['git URL, nothing optional', `npm install --omit=optional ${GIT_URL}`, WITHOUT_RUN_FILES],
];

for (const nodes of process.argv.length > 2 ? process.argv.slice(2) : [dirname(process.execPath)]) {
  const env = { ...process.env, PATH: nodes + delimiter + process.env.PATH };
  const version = shell('node --version', scratch, env).stdout.trim();
  for (const [way, install, more] of WAYS) {
    const project = mkdtempSync(join(scratch, 'project-'));
    cpSync(join(ROOT, 'examples/demo/site'), join(project, 'site'), { recursive: true });
    const files = { 'package.json': '{}', 'pages.csv': 'url\n/a\n/b\n', 'settings.yaml': 'preset: protocol\n' };
    for (const [name, text] of Object.entries({ ...files, 'library.mjs': LIBRARY }))
      writeFileSync(join(project, name), text);

    const began = Date.now();
    const failures = [[install, 0, 'added'], ...ALWAYS, ...more].flatMap(([command, code, words]) => {
      const { status, stdout, stderr } = shell(command, project, env);
      const output = stdout + stderr;
      const isRight = status === code && output.includes(words) && !output.includes('EBADENGINE');
      return isRight ? [] : `  ${command} exited ${status}:\n${output.slice(-1500)}`;
    });
    const seconds = Math.round((Date.now() - began) / 1000);
    console.log(
      [`Node ${version}, ${way}: ${failures.length > 0 ? 'failed' : 'works'} (${seconds} s)`, ...failures].join('\n'),
    );
    if (failures.length > 0) process.exitCode = 1;
    rmSync(project, { recursive: true });
  }
}
rmSync(scratch, { recursive: true });
