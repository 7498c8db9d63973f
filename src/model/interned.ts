/** V8 keeps one copy of each property key, and compares such strings by address. Checks compare names constantly. */
export function interned(name: string): string {
  return Object.keys({ [name]: true })[0] ?? name;
}
