// WebAssembly beside each native backend, on one core: npm run bench -- native

import { readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { findAddon } from '../../dist/pool/addon.js';
import { root } from '../../scripts/lib/paths.js';
import { measure } from './measure.js';
import { nativeSuite, nativeTables } from './native-suite.js';
import { PAGE, withResults, withSection } from './page.js';
import { sampleY } from './y.js';

const TITLE = 'Native verifiers';
const { rounds, write } = JSON.parse(process.argv[2]);

process.env.PQVEIL_NATIVE ||= join(root, 'pqveil-native');
const suite = await nativeSuite(findAddon(true).addon);
const run = { runtime: `Node ${process.versions.node}`, ...(await measure(suite, { rounds, sampleY })) };

const text = `${nativeTables(suite, run)}
- Times: ${run.runtime} (Y = ${run.y.toFixed(2)} ms), on one core.
- Machine: ${cpus()[0]?.model.trim()}, ${process.platform} ${process.arch}; ${rounds} interleaved rounds.`;
console.log(`## ${TITLE}\n\n${text}\n`);
if (write)
  writeFileSync(PAGE, withResults(withSection(readFileSync(PAGE, 'utf8'), 'native', TITLE), 'native', text));
