// Rewrites a module so that it records its trace. Memory and every existing index stay as they were.

import {
  EXTERNAL,
  extendSection,
  functionType,
  name,
  readSections,
  SECTION,
  sized,
  TYPE,
  unsigned,
  vector,
  writeSections,
} from './binary.js';
import { readFunctions } from './functions.js';
import { addProbes, callWithArguments, METERS } from './probes.js';
import { Trace } from './trace.js';

const MUTABLE_ZERO = [TYPE.i64, 1, 0x42, 0, 0x0b];

/**
 * Returns the rewritten `wasm`, and `attach(instance)`, which gives that instance's `reset()` and `read()`.
 *
 * `hooks` maps names of functions to callbacks, which get the arguments before each call runs.
 */
export function instrument(original, hooks = {}) {
  const sections = readSections(original);
  const functions = readFunctions(sections);
  const hooked = functions.filter((func) => Object.hasOwn(hooks, func.name));
  for (const wanted of Object.keys(hooks)) {
    if (!hooked.some((func) => func.name === wanted)) throw new Error(`There is no function ${wanted}.`);
  }

  const meters = functions.flatMap((_, index) => METERS.map((meter) => `${meter} ${index}`));
  const globals = meters.map(() => MUTABLE_ZERO);
  const hookTypes = hooked.map(({ params }) => functionType(params));
  const blockTypes = functions.map(({ results }) => functionType([], results));
  const firstGlobal = extendSection(sections, SECTION.global, globals);
  const firstType = extendSection(sections, SECTION.type, [...hookTypes, ...blockTypes]);
  const firstBlockType = firstType + hookTypes.length;
  const table = extendSection(sections, SECTION.table, [[TYPE.funcref, 0, ...unsigned(hooked.length)]]);
  extendSection(sections, SECTION.export, [
    [...name('hooks'), EXTERNAL.table, ...unsigned(table)],
    ...meters.map((meter, index) => [...name(meter), EXTERNAL.global, ...unsigned(firstGlobal + index)]),
  ]);

  const bodies = functions.map((func, index) => {
    const slot = hooked.indexOf(func);
    const prologue = slot < 0 ? [] : callWithArguments(func.params, { type: firstType + slot, table, slot });
    const indices = { firstGlobal: firstGlobal + index * METERS.length, blockType: firstBlockType + index };
    return sized(addProbes(func, { ...indices, prologue }));
  });
  sections.find(({ id }) => id === SECTION.code).content = vector(bodies);

  function attach({ exports }) {
    for (const [slot, func] of hooked.entries()) {
      exports.hooks.set(slot, asWasmFunction(func.params, hooks[func.name]));
    }
    const readFunction = (func, index) => ({
      name: func.name,
      ...Object.fromEntries(METERS.map((meter) => [meter, exports[`${meter} ${index}`].value])),
    });
    return {
      reset() {
        for (const meter of meters) exports[meter].value = 0n;
      },
      read: () => new Trace(functions.map(readFunction)),
    };
  }
  return { wasm: writeSections(sections), attach };
}

/** A table takes only WebAssembly functions, so `callback` goes through a module that exports its import. */
function asWasmFunction(params, callback) {
  const wasm = writeSections([
    { id: SECTION.type, content: vector([functionType(params)]) },
    { id: SECTION.import, content: vector([[...name('host'), ...name('callback'), EXTERNAL.function, 0]]) },
    { id: SECTION.export, content: vector([[...name('callback'), EXTERNAL.function, 0]]) },
  ]);
  return new WebAssembly.Instance(new WebAssembly.Module(wasm), { host: { callback } }).exports.callback;
}
