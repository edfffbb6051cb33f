let registered;

/** Lets a plain Node process, or one of its threads, `import()` the demo's TypeScript from now on. */
export function allowTypeScript() {
  registered ??= import('tsx/esm/api').then(({ register }) => void register());
  return registered;
}
