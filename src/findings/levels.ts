import { knownChecks } from '../checks/registry.js';
import { UsageError } from '../model/errors.js';
import type { Level, Severity } from '../model/finding.js';
import { urlMatcher } from '../model/glob.js';
import { didYouMean } from '../model/wording.js';
import { DEFAULTS } from '../options/definitions.js';
import type { CheckOptions } from '../options/types.js';
import type { CheckLevels, Preset } from '../options/value-types.js';
import type { AnyCheckId, RunnableCheck } from './custom-checks.js';

/** Turns the preset, the user's check settings and their URL overrides into the severity of each occurrence. */
export class Levels {
  readonly #preset: Preset;
  readonly #checks: ReadonlyMap<string, RunnableCheck>;
  readonly #chosen: Map<string, Level>;
  /** The one that wins comes first. */
  readonly #overrides: { urls: string[]; matches: (url: string) => boolean; chosen: Map<string, Level> }[];

  constructor(checks: readonly RunnableCheck[], options: CheckOptions) {
    this.#preset = options.preset ?? DEFAULTS.preset;
    this.#checks = new Map(checks.map((check) => [check.id, check]));
    this.#chosen = this.#expand(options.checks ?? {});
    this.#overrides = (options.overrides ?? [])
      .map(({ urls, checks: levels }) => ({ urls, matches: urlMatcher(urls), chosen: this.#expand(levels) }))
      .reverse();
  }

  get all(): RunnableCheck[] {
    return [...this.#checks.values()];
  }

  find(id: string): RunnableCheck | undefined {
    return this.#checks.get(id);
  }

  get on(): RunnableCheck[] {
    return this.all.filter(({ id }) => this.isOn(id));
  }

  /** Whether the check is on for at least some URLs. */
  isOn(id: AnyCheckId): boolean {
    const level = this.#chosen.get(id);
    if (level ? level !== 'off' : this.inPreset(id)) return true;
    return this.#overrides.some(({ chosen }) => (chosen.get(id) ?? 'off') !== 'off');
  }

  inPreset(id: AnyCheckId): boolean {
    const check = this.#checks.get(id);
    return (
      check !== undefined && (this.#preset !== 'protocol' || (check.inProtocol ?? check.requiredBy === 'protocol'))
    );
  }

  /** Undefined when the check is off for this URL. `milder` is the check's own verdict on a lesser case. */
  severityOf(id: AnyCheckId, url?: string, milder?: Severity): Severity | undefined {
    let level = this.#chosen.get(id);
    if (url !== undefined && this.#overrides.length > 0) {
      level = this.#overrides.find(({ chosen, matches }) => chosen.has(id) && matches(url))?.chosen.get(id) ?? level;
    }
    if (level) return level === 'off' ? undefined : level;
    if (!this.inPreset(id)) return undefined;
    const severity = milder ?? this.#checks.get(id)?.severity;
    return severity === 'warning' && this.#preset === 'strict' ? 'error' : severity;
  }

  /** The levels that depend on the URL, the one that wins first. A rule without `urls` is for all other URLs. */
  listOverrides(): { check: string; urls?: string[]; level: Level }[] {
    const rules = this.#overrides.flatMap(({ urls, chosen }) =>
      [...chosen].map(([check, level]) => ({ check, urls, level })),
    );
    const otherwiseOff = this.on.filter(({ id }) => !this.severityOf(id));
    return [...rules, ...otherwiseOff.map(({ id }) => ({ check: id, level: 'off' as const }))];
  }

  /** An id beats its group, and a group beats `*`, in whatever order they are written. */
  #expand(levels: CheckLevels): Map<string, Level> {
    const ids = [...this.#checks.keys()];
    const breadth = (key: string): number => (key === '*' ? 2 : Number(key.endsWith('/*')));
    const chosen = new Map<string, Level>();
    for (const [key, level] of Object.entries(levels).sort(([a], [b]) => breadth(b) - breadth(a))) {
      const named = ids.filter((id) => (breadth(key) ? id.startsWith(key.slice(0, -1)) : id === key));
      if (named.length === 0) {
        if (knownChecks.some(({ id }) => id === key))
          throw new UsageError(`"${key}" is a warning of generate, and its level cannot be changed.`);
        const hint = didYouMean(key, [...ids, ...ids.map((id) => id.replace(/\/.*/, '/*'))]);
        throw new UsageError(`There is no check "${key}".${hint} Run "sitemapctl explain" for the list.`);
      }
      for (const id of named) chosen.set(id, level);
    }
    return chosen;
  }
}
