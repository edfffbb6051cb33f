// The addon as the Rust tests' profile builds it, which takes seconds where the users' profile takes minutes.

import { join } from 'node:path';
import { verifyNatively } from '../../dist/pool/native-engine.js';
import { rustPrograms } from './reference-cases.js';

export const addonLibrary = () =>
  join(rustPrograms(), `libpqveil_addon.${process.platform === 'darwin' ? 'dylib' : 'so'}`);

const addon = { exports: {} };

/** What the addon says of a pool's job, on the fastest backend. `jobOf` is from `dist/pool/jobs.js`. */
export function nativeVerdict(jobOf, options) {
  if (!addon.exports.backend) process.dlopen(addon, addonLibrary());
  return verifyNatively(addon.exports, options.publicKey.toBytes(), jobOf(options));
}
