import { LIMITS } from '../model/limits.js';
import { memoize } from '../model/memoize.js';
import { OWN_AGENT, type Robots, type RobotsRule, type RunTogether } from '../model/robots.js';
import { PatternIndex } from './robots-index.js';
import { normalizePath, Pattern } from './robots-pattern.js';

const LINE_LENGTH = 16_663;

/** Google goes by how a field name starts, and accepts these slips. */
const FIELDS = [
  ['agent', /^user[- ]?agent/i],
  ['allow', /^allow/i],
  ['disallow', /^(diss?all?ow|diasllow|disallaw)/i],
  ['sitemap', /^site-?map/i],
] as const;

interface Rule extends RobotsRule {
  allow: boolean;
  pattern: Pattern;
}

interface Group {
  /** Its `User-agent` lines, each with the crawler that it names. */
  agents: { name: string; text: string; line: number }[];
  rules: Rule[];
}

interface Directive {
  field: (typeof FIELDS)[number][0];
  value: string;
  text: string;
  line: number;
  column: number;
}

/** Reads robots.txt as RFC 9309 and Google do. `staging` drops a blanket `Disallow: /`. */
export function parseRobots(text: string, options: { staging?: boolean } = {}): Robots {
  const sitemaps: Robots['sitemaps'] = [];
  const groups: Group[] = [];
  let namingAgents = false;
  for (const directive of readDirectives(text)) {
    const { field, value, line, column } = directive;
    if (field === 'sitemap') {
      if (value) sitemaps.push({ url: value, line, column });
    } else if (field === 'agent') {
      if (!namingAgents) groups.push({ agents: [], rules: [] });
      namingAgents = true;
      const name = /^(\*(?!\S)|[a-z_-]*)/.exec(value.toLowerCase())?.[0] ?? '';
      groups.at(-1)?.agents.push({ name, text: directive.text, line });
    } else {
      namingAgents = false;
      const waived = options.staging && field === 'disallow' && /^\/?\**$/.test(value);
      if (value && !waived) groups.at(-1)?.rules.push(...buildRules(directive));
    }
  }

  const isNamed = (name: string): boolean => groups.some(({ agents }) => agents.some((one) => one.name === name));
  const rulesFor = memoize((agent) => {
    const name = obeyedAgents(agent).find(isNamed);
    return new RuleSet(name === undefined ? [] : groups.flatMap((group) => listRules(group, name)));
  });
  return {
    sitemaps,
    hasRules: rulesFor('googlebot').disallows,
    namesOwnAgent: isNamed(OWN_AGENT),
    blocker: (path, agent = 'googlebot') => rulesFor(agent).blocker(path),
  };
}

/** Only a rule ends a group's `User-agent` lines. People expect a blank line, Sitemap or Crawl-delay to do so too. */
function listRules({ agents, rules }: Group, name: string): Rule[] {
  const own = agents.findLastIndex((agent) => agent.name === name);
  if (own < 0) return [];
  const gap = agents.findIndex(({ line }, at) => at > own && line - 1 !== agents[at - 1]?.line);
  const [before, after] = [agents[gap - 1], agents[gap]];
  const runTogether: RunTogether | undefined = before && after && { before, after };
  return runTogether ? rules.map((rule) => ({ ...rule, runTogether })) : rules;
}

/** The groups that a crawler obeys, best first. */
function obeyedAgents(agent: string): string[] {
  const name = agent.toLowerCase();
  return name.startsWith('googlebot-') ? [name, 'googlebot', '*'] : [name, '*'];
}

function* readDirectives(text: string): Generator<Directive> {
  const read = Buffer.from(text).toString('utf8', 0, LIMITS.robotsBytes);
  for (const [index, whole] of read.split(/\r\n?|\n/).entries()) {
    const source = (whole.slice(0, LINE_LENGTH).split('#', 1)[0] ?? '').replace(/^\uFEFF/, '').trimEnd();
    const text = source.trimStart();
    // A missing colon is forgiven where the line has exactly two words.
    const separator = text.includes(':') ? text.indexOf(':') : (/^(\S+)\s+\S+$/.exec(text)?.[1]?.length ?? -1);
    const field = separator > 0 ? FIELDS.find(([, name]) => name.test(text))?.[0] : undefined;
    if (!field) continue;
    const value = text.slice(separator + 1).trimStart();
    yield { field, value, text, line: index + 1, column: source.length - value.length + 1 };
  }
}

function buildRules({ field, value, text, line }: Directive): Rule[] {
  const allow = field === 'allow';
  const folder = value.slice(0, value.lastIndexOf('/') + 1);
  // To Google, allowing a folder's index page allows the folder's own URL too.
  const paths = allow && folder && value.startsWith('index.htm', folder.length) ? [value, `${folder}$`] : [value];
  return paths.map((path) => ({ allow, pattern: new Pattern(path), text, line }));
}

/** The rules for one crawler, strongest first. */
class RuleSet {
  readonly disallows: boolean;
  readonly #rules: Rule[];
  readonly #index: PatternIndex;

  constructor(rules: Rule[]) {
    this.disallows = rules.some((rule) => !rule.allow);
    this.#rules = rules.sort((a, b) => b.pattern.length - a.pattern.length || Number(b.allow) - Number(a.allow));
    this.#index = new PatternIndex(rules.map(({ pattern }) => pattern));
  }

  blocker(pathAndQuery: string): RobotsRule | undefined {
    if (!this.disallows || pathAndQuery === '/robots.txt') return undefined;
    const path = normalizePath(pathAndQuery || '/');
    const rule = this.#rules[this.#index.findFirst(path)];
    if (!rule || rule.allow) return undefined;
    const { text, line, runTogether } = rule;
    return runTogether ? { text, line, runTogether } : { text, line };
  }
}
