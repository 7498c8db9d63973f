// npm runs this after an install in a checkout, and to make a package of a git URL.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// For "npm install -g <git URL>", which pre-commit runs, npm leaves the clone without the tools that build it.
if (!existsSync('node_modules/rolldown')) {
  const here = ['--global=false', '--location=project', `--prefix=${process.cwd()}`];
  const quick = ['--include=dev', '--include=optional', '--ignore-scripts', '--no-audit', '--no-fund'];
  execFileSync(process.execPath, [process.env.npm_execpath, 'ci', ...here, ...quick], { stdio: 'inherit' });
}

await import('./build.js');
