// node memory.js <suite> <subject>: prints the bytes of WebAssembly memory after every operation has run.
// Memory never shrinks, so this is the peak, and so each subject needs a fresh process.

import { timeOnce } from './measure.js';

const REPEATS = 3;

const instances = [];
const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (...args) => {
  const result = await instantiate(...args);
  instances.push(result.instance ?? result);
  return result;
};

const [suiteName, subjectName] = process.argv.slice(2);
const { subjects } = await import(`./suites/${suiteName}.js`);
const { operations } = await subjects.find(({ name }) => name === subjectName).create();
for (let repeat = 0; repeat < REPEATS; repeat++) {
  for (const operation of Object.values(operations)) {
    if (repeat === 0 || !operation.isLong) await timeOnce(operation);
  }
}

if (instances.length === 0) throw new Error(`${subjectName} never called WebAssembly.instantiate.`);
console.log(instances.reduce((sum, { exports }) => sum + exports.memory.buffer.byteLength, 0));
