import { parseAddress } from './url.js';

const LOGIN_WORD =
  '(?:wp-|user|customer)?(?:log|sign)[-_]?(?:in|on)|auth|authenticate|authori[sz]e|oauth2?|sso|saml2?|anmeld(?:en|ung)|connexion|iniciar-sesion|inloggen|accedi';
/** The last segment counts, and only the first of the others: `/docs/auth/tokens` is a page like any other. */
const LOGIN_PATH = new RegExp(
  `[/:](?:${LOGIN_WORD})(?:\\.\\w+)?/?$|^/(?:oauth2?|sso|saml2?|cdn-cgi/access)/|/sessions?/new$|/openid-connect/`,
  'i',
);
const LOGIN_HOST = /^https?:\/\/(?:login|signin|auth|sso|accounts)\.[^.]+\./;
/** Where Shopify and its like send everyone while a shop is closed to the public. */
const LOCK_PATH = /^(?:\/[a-z]{2}(?:-[a-z]{2})?)?\/(?:password|coming-soon|opening-soon|maintenance)(?:\.\w+)?\/?$/i;

/** What a URL that other URLs redirect to is, by its spelling: a `login` for members, or the `lock` on a whole site. */
export function judgeGate(href: string): 'login' | 'lock' | undefined {
  const address = parseAddress(href);
  if (!address) return undefined;
  if (LOCK_PATH.test(address.path)) return 'lock';
  return LOGIN_PATH.test(address.path) || LOGIN_HOST.test(address.origin) ? 'login' : undefined;
}

export const UNLOCK =
  'The site is locked, so engines can read none of it. Turn its password protection or maintenance mode off when it should be found. To audit it before that, send the cookie of an unlocked session with --header.';
