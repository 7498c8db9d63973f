/** Whether a status says that there is no such page. */
export function isGone(status: number): boolean {
  return status === 404 || status === 410;
}

/** Whether a status says nothing of the page itself: the server fails, or refuses the request. */
export function hidesPage(status: number): boolean {
  return status >= 400 && !isGone(status);
}

/** Whether a status is one with which servers send a visitor from http to https. */
export function mayLeadToHttps(status: number): boolean {
  return [301, 302, 307, 308].includes(status);
}

/** What to do about a listed URL or a sitemap that is there, and that the server refuses or fails on. */
export function adviseOnStatus(status: number): string | undefined {
  if (status === 401 || status === 403)
    return 'Let anyone fetch it without a login, and let Googlebot through any firewall or bot protection. If it is meant to be private, stop listing it.';
  return status >= 500 ? "Find the error in the server's log, and mend it." : undefined;
}
