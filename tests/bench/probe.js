// node probe.js <suite> <subject>: prints the bytes of WebAssembly memory after every operation has run, and the share of
// each operation's time that is the Keccak permutation. Memory never shrinks, so each subject needs a fresh process.

import { readFileSync } from 'node:fs';
import { Session } from 'node:inspector/promises';
import { join } from 'node:path';
import { wasmModules } from '../../scripts/lib/manifests.js';
import { root } from '../../scripts/lib/paths.js';
import { memories } from '../support/instances.js';
import { timeOnce } from './measure.js';
import { importSuite } from './suites.js';

const [WARM_UP_MS, PROFILE_MS] = [150, 400];

// The profiler needs the names that the package leaves out.
const { compile } = WebAssembly;
const read = (file) => readFileSync(join(root, 'wasm', file));
WebAssembly.compile = (bytes) => {
  const name = wasmModules().find((each) => read(`${each}_bg.wasm`).equals(bytes));
  return compile(name ? Buffer.concat([bytes, read(`${name}.names`)]) : bytes);
};

async function repeat(operation, milliseconds) {
  const end = performance.now() + milliseconds;
  let timed = 0;
  do timed += (await timeOnce(operation)) * (operation.items ?? 1);
  while (performance.now() < end);
  return timed;
}

/** The samples in the permutation, over all samples under the operation's `run`. */
async function hashingShare(session, operation) {
  const timedRun = (input) => operation.run(input);
  await session.post('Profiler.start');
  await repeat({ ...operation, run: timedRun }, PROFILE_MS);
  const { nodes } = (await session.post('Profiler.stop')).profile;
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const under = (node) => [node, ...(node.children ?? []).flatMap((id) => under(byId.get(id)))];
  const timed = nodes.filter(({ callFrame }) => callFrame.functionName === timedRun.name).flatMap(under);
  const hits = (some) => some.reduce((sum, { hitCount }) => sum + hitCount, 0);
  return hits(timed.filter(({ callFrame }) => callFrame.functionName.includes('keccak::run'))) / hits(timed);
}

const [suiteName, subjectName] = process.argv.slice(2);
const { subjects, hasFloors } = await importSuite(suiteName);
const { operations } = await subjects.find(({ name }) => name === subjectName).create();
const session = new Session();
session.connect();
await session.post('Profiler.enable');
await session.post('Profiler.setSamplingInterval', { interval: 250 });

const hashing = {};
for (const [label, operation] of Object.entries(operations)) {
  await repeat(operation, operation.isLong ? 0 : WARM_UP_MS);
  if (hasFloors && !operation.isLong) hashing[label] = await hashingShare(session, operation);
}

if (memories.length === 0) throw new Error(`${subjectName} never started a WebAssembly instance.`);
const memory = memories.reduce((sum, { buffer }) => sum + buffer.byteLength, 0);
console.log(JSON.stringify({ memory, hashing }));
