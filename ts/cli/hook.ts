/** An operator's own module, whose default export decides who is served. */
import { pathToFileURL } from 'node:url';
import { CommandError, reasonOf } from './errors.ts';

/** The exports of a module, of which the default one and any of `optional` that it has are functions. */
export async function loadHooks<Hooks extends { default: unknown }>(
  path: string,
  ...optional: (keyof Hooks & string)[]
): Promise<Hooks> {
  const module = await import(pathToFileURL(path).href).catch((error) => {
    throw new CommandError('read-failed', `Cannot load the hook ${path}: ${reasonOf(error)}`);
  });
  const given = ['default', ...optional.filter((name) => name in module)];
  const misfit = given.find((name) => typeof module[name] !== 'function');
  if (misfit) throw new CommandError('malformed', `The ${misfit} export of ${path} must be a function.`);
  return module;
}

export const loadHook = async <Hook>(path: string) => (await loadHooks<{ default: Hook }>(path)).default;
