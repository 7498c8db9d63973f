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

/** A `User-agent` line. `value` is the crawler as the file spells it, and `name` is what Google reads of that. */
interface Agent {
  name: string;
  value: string;
  text: string;
  line: number;
}

interface Group {
  agents: Agent[];
  rules: Rule[];
}

export interface Directive {
  /** `other` is a field that Google ignores, such as Crawl-delay. */
  field: (typeof FIELDS)[number][0] | 'other';
  value: string;
  /** The `User-agent` lines of its group. All directives of a group share this array. */
  agents: Agent[];
  text: string;
  line: number;
  column: number;
}

/** Reads robots.txt as RFC 9309 and Google do. `staging` drops a blanket `Disallow: /`. */
export function parseRobots(text: string, options: { staging?: boolean } = {}): Robots {
  const sitemaps: Robots['sitemaps'] = [];
  const groups: Group[] = [];
  for (const directive of readDirectives(text)) {
    const { field, value, agents, line, column } = directive;
    if (field === 'sitemap') {
      if (value) sitemaps.push({ url: value, line, column });
    } else if (field === 'agent') {
      if (groups.at(-1)?.agents !== agents) groups.push({ agents, rules: [] });
    } else if (field !== 'other') {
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

/** The lines that have a field and a value. Comments are left out, and so is the HTML of a page sent for robots.txt. */
export function* readDirectives(text: string): Generator<Directive> {
  let agents: Agent[] = [];
  let hasRules = true;
  const read = Buffer.from(text).toString('utf8', 0, LIMITS.robotsBytes);
  for (const [index, whole] of read.split(/\r\n?|\n/).entries()) {
    const source = (whole.slice(0, LINE_LENGTH).split('#', 1)[0] ?? '').replace(/^\uFEFF/, '').trimEnd();
    const text = source.trimStart();
    // A missing colon is forgiven where the line has exactly two words.
    const separator = text.includes(':') ? text.indexOf(':') : (/^(\S+)\s+\S+$/.exec(text)?.[1]?.length ?? -1);
    const field = separator > 0 ? FIELDS.find(([, name]) => name.test(text))?.[0] : undefined;
    if (!field && !/^[a-z][\w -]*:/i.test(text)) continue;
    const [value, line] = [text.slice(separator + 1).trimStart(), index + 1];
    if (field === 'agent') {
      if (hasRules) [agents, hasRules] = [[], false];
      agents.push({ name: /^(\*(?!\S)|[a-z_-]*)/.exec(value.toLowerCase())?.[0] ?? '', value, text, line });
    } else if (field === 'allow' || field === 'disallow') hasRules = true;
    yield { field: field ?? 'other', value, agents, text, line, column: source.length - value.length + 1 };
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
