import { readFileSync } from 'node:fs';

const source = readFileSync(
  new URL('../../rust-core/schemes/src/blocks/format/kind.rs', import.meta.url),
  'utf8',
);

/** Every kind of encoding that Rust defines. */
export const KINDS = Array.from(
  source.matchAll(/^ +(\w+) = (\d+),\s+"[^"]*",\s+"([^"]*)"/gm),
  ([, name, number, noun]) => ({ name, number: Number(number), noun }),
);
