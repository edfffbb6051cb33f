// A production bundle for browsers, kept in memory.

import { build } from 'vite';
import { root } from '../../scripts/lib/paths.js';

/**
 * @param {Record<string, string>} input Entry files by name. Each becomes `<name>.js`, with its exports intact.
 * @returns {Promise<Map<string, Buffer>>} The files, by name.
 */
export async function bundle(input) {
  const { output } = await build({
    root,
    configFile: false,
    logLevel: 'error',
    build: {
      write: false,
      assetsInlineLimit: 0,
      modulePreload: false,
      rolldownOptions: {
        input,
        preserveEntrySignatures: 'strict',
        output: {
          entryFileNames: '[name].js',
          chunkFileNames: 'chunks/[name].js',
          assetFileNames: '[name][extname]',
        },
      },
    },
  });
  return new Map(output.map((file) => [file.fileName, Buffer.from(file.code ?? file.source)]));
}
