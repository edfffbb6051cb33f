/** Those of `theirs` whose `key` none of `ours` has. */
export function missing<T>(theirs: T[], ours: T[], key: keyof T): T[] {
  const have = new Set(ours.map((record) => record[key]));
  return theirs.filter((record) => !have.has(record[key]));
}
