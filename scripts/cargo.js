// node scripts/cargo.js <arguments>: cargo in rust-core/, with the toolchain that set-up chose.

import { cargo } from './lib/cargo.js';
import { main } from './lib/process.js';
import { setUpRust } from './setup/rust.js';
import { setUpWasmTools } from './setup/wasm-tools.js';

await main(async () => cargo(process.argv.slice(2), { env: await setUpRust().then(setUpWasmTools) }));
