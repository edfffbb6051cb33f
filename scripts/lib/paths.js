// Where things are: the checkout, and the tool cache that all checkouts share.

import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = resolve(fileURLToPath(new URL('../..', import.meta.url)));
export const rustCore = join(root, 'rust-core');
export const cargoTarget = resolve(process.env.CARGO_TARGET_DIR || join(rustCore, 'target'));
export const toolCache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'pqveil');
export const moduleCache = resolve(process.env.PQVEIL_MODULE_CACHE || join(toolCache, 'modules'));
/** Other people's test vectors, which are not committed. */
export const vectors = resolve(root, process.env.PQVEIL_VECTORS || '../shared/vectors');
