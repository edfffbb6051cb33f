// The small files beside each module: its exports, and what `#wasm/<name>` imports where its `.wasm` file cannot be read.

import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';

const SUFFIX = '_bg.wasm';

/** @param {string} folder */
export function embedModules(folder) {
  // rolldown.config.js makes its code.
  const createGlue = "export function createGlue(name: string): typeof import('./blind_exports.js');\n";
  writeFileSync(join(folder, 'blind_glue.d.ts'), createGlue);
  for (const file of readdirSync(folder).filter((name) => name.endsWith(SUFFIX))) {
    const stem = join(folder, file.slice(0, -SUFFIX.length));
    // `export *` leaves out the glue's default export, a loader that is never called, so bundlers can drop it.
    const exports = `export * from './${basename(stem)}.js';\n`;
    for (const extension of ['js', 'd.ts']) writeFileSync(`${stem}_exports.${extension}`, exports);
    // No bundler loses JavaScript.
    const base64 = readFileSync(join(folder, file), 'base64');
    writeFileSync(`${stem}_embedded.js`, `export default Buffer.from('${base64}', 'base64');\n`);
    // Wrangler compiles a file only if the import's own text ends in `.wasm`.
    writeFileSync(`${stem}_workerd.js`, `export { default } from './${file}';\n`);
  }
}
