// Builds a small real project with each site generator, makes each common mistake, follows the remedy that `audit`
// prints, builds again, and expects a pass.
//
//   npm run build && node scripts/try-generators.js [generator[:mistake]...]
//
// It needs a Node that the generators accept. Their packages and builds are kept in TRIALS_DIR, by default
// sitemapctl-trials in the temporary folder. Delete that to try newer versions.
//
// Each file of generator-trials/ has as its default export:
//   packages   what to install from npm
//   prepare    optional; gets the project, installs anything else, and returns the versions as a text
//   build      the command that builds
//   output     the folder that it writes
//   files      a project without a mistake
//   flags      optional; for `audit`, which otherwise gets no arguments
//   unrelated  optional; the checks that may warn of the project without a mistake too
//   sentences  pairs of a pattern and a function. Each sentence of a remedy must match one, whose function gets the
//              project, the printed setting and the pattern's groups, and does what the sentence says
//   mistakes   by name: the `cause` to expect, the `files` that differ (null removes one), and optional `flags`
import { readdirSync } from 'node:fs';
import { openProject } from './generator-project.js';

const names = readdirSync(new URL('generator-trials', import.meta.url)).map((file) => file.replace(/\.js$/, ''));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : names;

function follow(project, setting, sentences) {
  let rest = setting.remedy;
  while (rest) {
    const [match, act] =
      sentences.map(([pattern, act]) => [pattern.exec(rest), act]).find(([match]) => match?.index === 0) ?? [];
    if (!match) throw new Error(`The trial cannot follow: ${rest}`);
    act(project, setting, ...match.slice(1));
    rest = rest.slice(match[0].length).trimStart();
  }
}

function expectPass(project, { unrelated = [] }, flags) {
  project.build();
  const { status, result, text } = project.audit(flags);
  const loud = result?.findings.some(({ severity, check }) => severity !== 'info' && !unrelated.includes(check));
  if (status !== 0 || loud || result.settings?.length) throw new Error(`The audit does not pass:\n${text()}`);
}

function tryMistake(project, trial, { cause, files, flags = trial.flags }) {
  project.reset({ ...trial.files, ...files });
  project.build();
  const { result, text } = project.audit(flags);
  const [setting, ...others] = result?.settings ?? [];
  if (setting?.cause !== cause || others.length > 0) throw new Error(`Expected one setting, for ${cause}:\n${text()}`);
  console.log(`    ${[setting.file, setting.line].filter(Boolean).join(':')} ${setting.remedy}`);
  follow(project, setting, trial.sentences);
  expectPass(project, trial, flags);
}

function attempt(title, step) {
  console.log(`  ${title}`);
  try {
    step();
    console.log('    ok');
  } catch (error) {
    process.exitCode = 1;
    console.log(`    WRONG: ${error.message.replaceAll('\n', '\n      ')}`);
  }
}

for (const [name, only] of chosen.map((choice) => choice.split(':'))) {
  if (!names.includes(name)) throw new Error(`There is no trial of ${name}. Choose from ${names.join(', ')}.`);
  const { default: trial } = await import(`./generator-trials/${name}.js`);
  const mistakes = Object.entries({ none: undefined, ...trial.mistakes }).filter(([title]) =>
    title.includes(only ?? ''),
  );
  if (mistakes.length === 0) throw new Error(`The trial of ${name} has no mistake named ${only}.`);
  const project = openProject(name, trial);
  console.log(`${name}: ${project.versions}`);
  for (const [title, mistake] of mistakes) {
    attempt(title, () => {
      if (mistake) return tryMistake(project, trial, mistake);
      project.reset(trial.files);
      expectPass(project, trial, trial.flags);
    });
  }
}
