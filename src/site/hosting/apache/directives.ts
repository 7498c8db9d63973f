import { combineRequirements, readOldAccess, readRequirement, type Requirement } from './access.js';
import { readSetEnv, readSetEnvIf } from './environment.js';
import { compileExpression } from './expressions.js';
import { checkHarmless, isHarmless } from './harmless.js';
import { readHeaderRule } from './headers.js';
import { countsOnServer, SERVER_SECTIONS } from './modules.js';
import { compilePattern, compileWildcards } from './patterns.js';
import { readRedirect } from './redirects.js';
import { type Condition, readCondition } from './rewrite-conditions.js';
import { readRule, type RewriteRule, type Rewriting } from './rewrite-rules.js';
import { emptyScope, type Scope } from './scope.js';
import { readSetting } from './settings.js';
import { type Directive, notUnderstood, readSwitch, Refusal, splitWords, takeWords } from './syntax.js';
import type { Guess } from './unknowns.js';

/** Directives that only the server's own config may have. */
const NOT_ALLOWED =
  /^(<(directory|location)(match)?|<virtualhost|<proxy|(script)?alias(match)?|allowoverride|documentroot|listen|loadmodule|server(name|alias|admin|tokens)|rewrite(map|log|loglevel)|proxypass\w*|traceenable|keepalive|(error|custom)log)$/;

/** Reads the directives of one file or section into its scope. Throws a `Refusal`. */
export class ScopeReader {
  readonly #scope = emptyScope();
  readonly #rules: RewriteRule[] = [];
  #conditions: Condition[] = [];

  /** `directory` is the URL path of the file's folder. A section has none. */
  constructor(
    private readonly guess: Guess,
    private readonly directory?: string,
  ) {}

  read(directives: readonly Directive[]): Scope {
    this.#readAll(directives, true);
    return this.#scope;
  }

  /** `isForGet` is false inside a `<Limit>` for other methods, which only access rules heed. */
  #readAll(directives: readonly Directive[], isForGet: boolean, requirements?: Requirement[]): void {
    const { settings } = this.#scope;
    for (const directive of directives) {
      const { name, children, text, place } = directive;
      if (SERVER_SECTIONS.includes(name)) {
        const counts = countsOnServer(directive);
        if (typeof counts === 'string' ? mayMatter(directive) && this.guess(counts) : counts)
          this.#readAll(children, isForGet, requirements);
      } else if (name === '<limit' || name === '<limitexcept') {
        const namesGet = splitWords(text).some((method) => method === 'GET' || method === 'HEAD');
        this.#readAll(children, isForGet && namesGet === (name === '<limit'), requirements);
      } else if (/^(require|<require(all|any|none))$/.test(name)) {
        const members: Requirement[] = [];
        this.#readAll(children, isForGet, members);
        const list = requirements ?? (settings.requirements ??= []);
        if (name === 'require' && !requirements && /^not\s/i.test(text))
          throw new Refusal(place, '"Require not" needs a <RequireAll> around it');
        if (name === 'require' && isForGet) list.push(readRequirement(directive));
        if (members.length > 0) list.push(combineRequirements(name, members, place));
      } else if (['order', 'allow', 'deny', 'satisfy'].includes(name)) {
        settings.oldAccess ??= { allow: [], deny: [] };
        readOldAccess(directive, isForGet ? settings.oldAccess : { allow: [], deny: [] });
      } else if (!this.#readRule(directive) && !readSetting(directive, settings)) {
        if (isHarmless(directive)) checkHarmless(directive);
        else this.#readUnknown(directive);
      }
    }
  }

  #readRule(directive: Directive): boolean {
    const { name } = directive;
    const scope = this.#scope;
    if (/^rewrite(engine|base|options|cond|rule)$/.test(name)) this.#readRewriting(directive);
    else if (/^redirect(match|permanent|temp)?$/.test(name)) scope.redirects.push(readRedirect(directive));
    else if (name === 'header') scope.headers.push(...[readHeaderRule(directive) ?? []].flat());
    else if (/^(un)?setenv$/.test(name)) scope.lateEnv.push(readSetEnv(directive));
    else if (/^((setenvif|browsermatch)(nocase)?|setenvifexpr)$/.test(name))
      scope.earlyEnv.push(readSetEnvIf(directive));
    else if (/^<files(match)?$/.test(name) && this.directory !== undefined) this.#readFiles(directive);
    else if (/^<(if|elseif|else)$/.test(name)) this.#readChoice(directive);
    else return false;
    return true;
  }

  #readRewriting(directive: Directive): void {
    const { name, written, place } = directive;
    // In a section, rules match the path on the server's disk, which is unknown.
    if (this.directory === undefined) {
      this.#scope.settings.notUnderstood ??= notUnderstood(place, `${written} inside a section`);
      return;
    }
    const rewriting: Rewriting = (this.#scope.rewriting ??= { directory: this.directory, rules: this.#rules });
    if (name === 'rewriteengine') rewriting.isOn = readSwitch(directive);
    else if (name === 'rewriteoptions')
      rewriting.options = [...(rewriting.options ?? []), ...splitWords(directive.text.toLowerCase())];
    else if (name === 'rewritebase') {
      [rewriting.base] = takeWords(directive, 1);
      if (!rewriting.base.startsWith('/')) throw new Refusal(place, 'RewriteBase must start with /');
    } else if (name === 'rewritecond') this.#conditions.push(readCondition(directive));
    else {
      this.#rules.push(readRule(directive, this.#conditions));
      this.#conditions = [];
    }
  }

  #readFiles(directive: Directive): void {
    const { name, place, children } = directive;
    const [first, second] = takeWords(directive, 1, /^\s*~\s/.test(directive.text) ? 2 : 1);
    const isPattern = name === '<filesmatch' || second !== undefined;
    const names = isPattern ? compilePattern(second ?? first, place) : compileWildcards(first, place);
    const scope = new ScopeReader(this.guess).read(children);
    if (mayMatter(directive)) this.#scope.files.push({ names, scope });
  }

  #readChoice(directive: Directive): void {
    const { name, written, place, children } = directive;
    const { choices } = this.#scope;
    if (name === '<if') choices.push([]);
    const choice = choices.at(-1);
    if (!choice) throw new Refusal(place, `${written} follows no <If>`);
    const test = name === '<else' ? () => true : compileExpression(takeWords(directive, 1)[0], place);
    const scope = new ScopeReader(this.guess).read(children);
    if (scope.choices.length > 0) scope.settings.notUnderstood ??= notUnderstood(place, `an <If> inside ${written}`);
    choice.push({ test, scope });
  }

  #readUnknown({ name, written, place }: Directive): void {
    if (NOT_ALLOWED.test(name)) throw new Refusal(place, `${written} is not allowed in .htaccess`);
    if (!/^<?[a-z]\w*$/.test(name)) throw new Refusal(place, `${written} is no directive`);
    this.#scope.settings.notUnderstood ??= notUnderstood(place, written);
  }
}

/** Whether a directive, or anything inside a section, could change an answer. */
function mayMatter(directive: Directive): boolean {
  return directive.name.startsWith('<') ? directive.children.some(mayMatter) : !isHarmless(directive);
}
