/** Whether a status says nothing of the page itself: the server fails, or refuses the request. */
export function hidesPage(status: number): boolean {
  return status >= 400 && status !== 404 && status !== 410;
}
