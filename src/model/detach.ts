/** A deep copy without its undefined values. A substring would keep the whole text that it was cut from in memory. */
export function detach<T extends object>(values: T): T {
  return JSON.parse(JSON.stringify(values)) as T;
}
