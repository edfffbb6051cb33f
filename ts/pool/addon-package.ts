/** The package that `pqveil build-addon` makes, and how it names the sources that it was built from. */
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ADDON_PACKAGE = 'pqveil-native';
export const ADDON_FILE = 'pqveil.node';

/** Not a `new URL()`, which bundlers would take for an asset. */
const packageRoot = () => join(dirname(fileURLToPath(import.meta.url)), '..', '..');

/** The Rust workspace, which the tarball carries. */
export const sourceFolder = (): string => join(packageRoot(), 'rust-core');

/** Installs from git share a version across revisions, so the version alone would let a stale verifier in. */
function digestOfSources(): string {
  const folder = sourceFolder();
  const rustFilesOf = (crate: string) =>
    readdirSync(join(folder, crate, 'src'), { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith('.rs'))
      .map((file) => `${crate}/src/${file.replaceAll(sep, '/')}`);
  const crates = ['addon', 'primitives', 'proofs', 'schemes'];
  const hash = createHash('sha256');
  for (const file of ['Cargo.lock', 'Cargo.toml', 'wasm/src/cache.rs', ...crates.flatMap(rustFilesOf).sort()])
    hash.update(`\0${file}\0`).update(readFileSync(join(folder, file)));
  return hash.digest('hex');
}

/** What an addon must have been built from, to serve this pqveil. */
export function ownRevision(): { version: string; sources: string } {
  const { version } = JSON.parse(readFileSync(join(packageRoot(), 'package.json'), 'utf8'));
  return { version, sources: digestOfSources() };
}

export const digestOfLibrary = (library: Uint8Array): string =>
  createHash('sha256').update(library).digest('hex');
