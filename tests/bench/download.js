// What a browser fetches for a suite. Each download has one figure, in one suite.

import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { wasmModules } from '../../scripts/lib/manifests.js';
import { bundle } from './bundle.js';
import { total } from './report.js';
import { SUITES } from './suites.js';

/** A module with a hyphen in its name loads on first use. It belongs to the suite of its name, or else to its subpath's. */
const ownerOf = (module) => (SUITES.has(module) ? module : module.split('-')[0]);

/** The files that an import of the suite's subpath fetches, and the downloads that the suite's section states. */
export async function measureDownloads(name, { subpath }) {
  const bundled = await bundle({ [name]: fileURLToPath(import.meta.resolve(subpath)) });
  const all = [...bundled].map(([name, data]) => ({
    name,
    bytes: data.length,
    gzipped: gzipSync(data, { level: 9 }).length,
  }));
  const fileOf = (module) => all.find((file) => file.name === `${module}_bg.wasm`);
  const further = wasmModules().filter((module) => module.includes('-'));
  const files = all.filter((file) => !further.map(fileOf).includes(file));
  const base = { of: `\`${subpath}\``, bytes: total(files, 'bytes'), gzipped: total(files, 'gzipped') };
  const downloads = further
    .filter((module) => ownerOf(module) === name)
    .map((module) => ({ ...fileOf(module), of: `the further module \`${module}\`, on its first use` }));
  return { files, downloads: subpath === `pqveil/${name}` ? [base, ...downloads] : downloads };
}
