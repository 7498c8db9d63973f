import { expect, it } from 'vitest';
import { hosted } from '../../support/hosting.js';
import { createMoveTrial, hostFiles, judgeMoveTrial, SITE } from './move-trial.js';

// RULE_TRIALS=50 tries more.
const SEEDS = Array.from({ length: Number(process.env.RULE_TRIALS ?? 2) }, (_, n) => n + 1);

it.each([
  ['netlify', 'netlify'],
  ['cloudflare', 'cloudflare'],
  ['shared', 'netlify'],
  ['shared', 'cloudflare'],
  ['vercel', 'vercel'],
  ['firebase', 'firebase'],
  ['apache', 'apache'],
  ['nginx', 'nginx'],
])(
  'the rules for %s lead each old URL to its target on %s, and catch nothing else',
  async (dialect, hosting) => {
    for (const seed of SEEDS) {
      const trial = createMoveTrial(seed, dialect);
      const files = Object.fromEntries(trial.files.map((path) => [`dist${path}`, '']));
      const open = async (text) => {
        const { site, host } = await hosted({ ...files, ...hostFiles(hosting, text) }, hosting);
        expect(host.ignored ?? []).toEqual([]);
        return (url) => site.get(url, `${SITE}/`, 0);
      };
      const { faults, counts } = await judgeMoveTrial(trial, hosting, await open(trial.text), await open(''));
      expect(faults.slice(0, 8), `seed ${seed}`).toEqual([]);
      expect(counts.redirected).toBeGreaterThan(100);
    }
  },
  600_000,
);
