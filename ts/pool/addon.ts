/** Finds and loads the optional native addon, whose other side is `rust-core/addon`. */
import { readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { PqveilError } from '../shared/checks/error.ts';
import { ADDON_FILE, ADDON_PACKAGE, digestOfLibrary, ownRevision } from './addon-package.ts';

export interface Addon {
  verifyToken(
    key: Uint8Array,
    isForPrivacyPass: boolean,
    message: Uint8Array,
    metadata: Uint8Array,
    token: Uint8Array,
    context: Uint8Array,
  ): boolean;
  verifyShowing(
    key: Uint8Array,
    policy: Uint8Array,
    token: Uint8Array,
    disclosed: Uint8Array,
    tag: Uint8Array,
    context: Uint8Array,
  ): boolean;
  verifySpend(key: Uint8Array, policy: Uint8Array, spend: Uint8Array, context: Uint8Array): boolean;
  /** The backend that the whole process uses. */
  backend(): string;
}

export interface FoundAddon {
  /** What a thread passes to `loadAddon()`. */
  file: string;
  addon: Addon;
}

/** Not imported, since bundlers follow `createRequire` and fail on a package that is not there. */
const nodeRequire = () => process.getBuiltinModule('node:module').createRequire(import.meta.url);

/** Loads a file that `findAddon()` has checked. */
export const loadAddon = (file: string): Addon => nodeRequire()(file);

const REMEDY = `Run: npx pqveil build-addon --force && npm install ./${ADDON_PACKAGE}`;

function installedFolder(): string | undefined {
  if (process.env.PQVEIL_NATIVE) return resolve(process.env.PQVEIL_NATIVE);
  try {
    return dirname(nodeRequire().resolve(`${ADDON_PACKAGE}/package.json`));
  } catch (error) {
    if (Object(error).code === 'MODULE_NOT_FOUND') return undefined;
    throw error;
  }
}

/** `undefined` if none is installed. One of another pqveil is never loaded: it may take what this one refuses. */
function installedAddon(): FoundAddon | undefined {
  const folder = installedFolder();
  if (!folder) return undefined;
  const [found, own] = [JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')), ownRevision()];
  if (found.version !== own.version)
    throw new Error(`it was built for pqveil ${found.version}, and this is ${own.version}`);
  if (found.sources !== own.sources) throw new Error('it was built from another revision of pqveil');
  const file = join(folder, ADDON_FILE);
  // Loading a library that was cut short kills the process, and a changed one could give any answer.
  if (found.library !== digestOfLibrary(readFileSync(file)))
    throw new Error(`${file} has changed since it was built`);
  return { file, addon: loadAddon(file) };
}

/** The addon, if it can be used. Unless it `isRequired`, one that cannot is a warning, and none at all is no matter. */
export function findAddon(isRequired: boolean): FoundAddon | undefined {
  try {
    const found = installedAddon();
    if (!found && isRequired) throw new Error('it is not installed');
    return found;
  } catch (cause) {
    const [reason] = String(Object(cause).message).split('\n');
    const problem = `The addon ${ADDON_PACKAGE} did not load (${reason})`;
    if (isRequired) throw new PqveilError('missing-driver', `${problem}. ${REMEDY}`, { cause });
    process.emitWarning(`${problem}, so WebAssembly verifies. ${REMEDY}`, { code: 'PQVEIL_ADDON' });
    return undefined;
  }
}
