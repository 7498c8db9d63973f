const IRREGULAR_VERBS: Record<string, string> = { are: 'is', have: 'has', were: 'was', do: 'does', go: 'goes' };
/** The first verb, and the verbs that a reason may go on with. */
const VERBS = /(?<=^(?:still )?)(?!still )[a-z]+|(?<= and )(?:answer|redirect|lead|get|end)\b/g;
const UNCHANGING_VERBS = /^(can|cannot|could|may|must|will|would|left|lost|had|went|.*[^e]ed)$/;

/** A reason as it follows a count of URLs. */
export function predicateOf(reason: string | undefined = 'are affected', urls: number): string {
  return urls === 1 ? singular(reason) : reason;
}

/** Reasons are worded for many URLs: "redirect to add a slash". This rewords one for a single URL. */
function singular(reason: string): string {
  return reason
    .replace(VERBS, (verb) => {
      if (UNCHANGING_VERBS.test(verb)) return verb;
      if (Object.hasOwn(IRREGULAR_VERBS, verb)) return IRREGULAR_VERBS[verb] ?? verb;
      return /(s|sh|ch|x)$/.test(verb) ? `${verb}es` : `${verb.replace(/(?<=[^aeou])y$/, 'ie')}s`;
    })
    .replace(/\bthemselves\b/, 'itself')
    .replace(/^(is|calls itself) (error page|unrendered template|article)s\b/, '$1 an $2')
    .replace(/\btheir\b/, 'its')
    .replace(/(?<=names )them\b/, 'it');
}
