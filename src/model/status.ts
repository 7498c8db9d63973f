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
