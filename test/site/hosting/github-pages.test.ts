import { expect, it } from 'vitest';
import { built, hosted } from '../../support/hosting.js';

const FILE = '.github/workflows/site.yml';
const withStep = (step) => `env: { OUT: dist }\njobs:\n  site:\n    steps:\n      - run: make\n      - ${step}`;
const open = (workflow) =>
  hosted({
    ...built('index.html', '_a.html'),
    '.github/workflows/broken.yaml': 'withastro/action: [',
    [FILE]: workflow,
  });

it.each([
  ['{ uses: actions/upload-pages-artifact@v4, with: { path: ./dist/ } }', false],
  ['{ uses: actions/upload-pages-artifact@v4, with: { path: "${{ github.workspace }}/${{ env.OUT }}" } }', false],
  ['{ uses: peaceiris/actions-gh-pages@v4, with: { publish_dir: dist } }', false],
  ['{ uses: peaceiris/actions-gh-pages@v4, with: { publish_dir: dist, enable_jekyll: true } }', true],
  ['{ uses: JamesIves/github-pages-deploy-action@releases/v3, with: { FOLDER: dist } }', true],
  ['{ uses: withastro/action@v5 }', false],
])('is chosen by a workflow with %s', async (step, mayRunJekyll) => {
  const { host, box, site, ask } = await open(withStep(step));
  expect(host).toMatchObject({ name: 'GitHub Pages', config: { file: box.path(FILE), namesFolder: true } });
  expect([ask('/_a'), site.assumed.size]).toEqual(['_a.html', mayRunJekyll ? 1 : 0]);
});

it.each([
  withStep('{ uses: actions/upload-pages-artifact@v4 }'),
  withStep('{ uses: actions/upload-pages-artifact@v4, with: { path: dist/docs } }'),
  withStep('{ uses: actions/upload-pages-artifact@v4, with: { path: "${{ inputs.path }}" } }'),
  withStep('{ uses: actions/upload-artifact@v4, with: { path: dist } } # not actions/upload-pages-artifact@v4'),
  withStep('{ uses: actions/upload-pages-artifact@v4, with: { path: dist }'),
  '- actions/upload-pages-artifact',
])('is not chosen by workflow %#', async (workflow) => {
  expect((await open(workflow)).host.name).toBe('a plain static host');
});
