// npm run package:crates: the crates' archives, each compiled by itself. Nothing is published.

import { cargo, PACKAGE_CRATES } from './lib/cargo.js';
import { main } from './lib/process.js';
import { setUpRust } from './setup/rust.js';

await main(async () => cargo(PACKAGE_CRATES, { env: await setUpRust() }));
