import { createCheck } from '../check.js';
import { changing, type ExampleFile, image, SITE, url, urlset } from '../example.js';
import { withRemedy } from './loss.js';

function products(description: string, withImage: number): ExampleFile {
  const entry = (n: number): string => url(`${SITE}p/${n}`, ...(n < withImage ? [image(`${SITE}i/${n}.jpg`)] : []));
  return { description, make: () => urlset(...Array.from({ length: 20 }, (_, n) => entry(n))) };
}

const previous = products('20 pages with an image each', 20);

export const dataDrop = createCheck({
  id: 'change/data-drop',
  title: 'A site lost most of its images, videos, alternates or dates',
  severity: 'error',
  requiredBy: 'house',
  inProtocol: true,
  why: 'A broken join or a renamed column in an export can remove them. Every URL stays and the files are valid, so the loss is easy to miss.',
  remedy:
    'Find out why they are missing. If they were removed on purpose, accept that with the --allow-drop that the finding gives.',
  needs: ['previous'],
  change(change, report) {
    if (change.kind !== 'totals') return;
    for (const loss of change.guard.data.drops())
      report(withRemedy(loss, `Find out why the ${loss.kind} are missing.`));
  },
  failing: changing(previous, products('the same without images', 0)),
  passing: changing(previous, products('the same without two of the images', 18)),
});
