import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { built } from './support/sandbox.js';

const { dependencies, devDependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const code = readdirSync(built('dist'), { recursive: true, encoding: 'utf8' })
  .filter((name) => /\.c?js$/.test(name) && name !== 'oclif.cjs')
  .map((name) => readFileSync(`dist/${name}`, 'utf8'))
  .join('\n');
const isLoaded = (name) => new RegExp(`(?:from |(?:import|require\\d*|\\))\\()"${name}["/]`).test(code);

describe('the built code', () => {
  test('loads every package that is installed with it', () => {
    expect(Object.keys(dependencies).filter((name) => !isLoaded(name))).toEqual([]);
  });

  test('loads none that only a checkout has', () => {
    const ofCheckout = Object.keys(devDependencies).filter((name) => !(name in peerDependencies));
    expect(ofCheckout.filter(isLoaded)).toEqual([]);
  });
});
