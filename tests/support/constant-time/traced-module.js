// Runs one of the package's modules, instrumented, under its public API.
//
// To cover another module, call `loadTraced(name, init)` in a test file of its own, since a module loads only once.
// Then expect `variations(await traced.traces(secrets, { run }))` to be empty.
//
// This checks the WebAssembly on the secrets that are tried. It cannot see what an engine compiles it to.

import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { vi } from 'vitest';
import { withoutHedge } from '../hedge.js';
import { instances } from '../instances.js';
import { instrument } from './tracer/instrument.js';

/** Memory cannot shrink back, so the heap gets all that it will need at the start. */
const DEFAULT_HEAP_BYTES = 8 << 20;

/** Runs `action` with a random source that depends only on `seed`. */
export async function withSeed(seed, action) {
  let draws = 0;
  const source = vi.spyOn(crypto, 'getRandomValues').mockImplementation((array) => {
    array.set(createHash('shake128', { outputLength: array.length }).update(`${seed}/${draws++}`).digest());
    return array;
  });
  try {
    return await withoutHedge(action);
  } finally {
    source.mockRestore();
  }
}

/** Loads the shipped module `name` through its entry point's `init`. For `hooks`, see `instrument`. */
export async function loadTraced(name, init, { hooks, heapBytes = DEFAULT_HEAP_BYTES } = {}) {
  const path = createRequire(import.meta.url).resolve(`pqveil/wasm/${name}.wasm`);
  const names = await readFile(path.replace(/_bg\.wasm$/, '.names'));
  const { wasm, attach } = instrument(Buffer.concat([await readFile(path), names]), hooks);
  await init({ wasm });
  const instance = instances.at(-1);

  const meters = attach(instance);
  const { memory, __wbindgen_malloc: malloc, __wbindgen_free: free } = instance.exports;
  free(malloc(heapBytes, 1), heapBytes, 1);

  /** Gives a function that puts the memory back as it is now. */
  function checkpoint() {
    const saved = new Uint8Array(memory.buffer).slice();
    return () => {
      if (memory.buffer.byteLength > saved.length) throw new Error('Memory grew. Raise heapBytes.');
      new Uint8Array(memory.buffer).set(saved);
    };
  }

  return {
    /** A view of the instance's memory. */
    bytes: (address, length) => Buffer.from(memory.buffer, address, length),

    /** Runs `action` and then restores the memory, so that several traces can share one slow preparation. */
    async undoing(action) {
      const restore = checkpoint();
      const result = await action();
      restore();
      return result;
    },

    /**
     * The trace of `run(prepare(secret))` for each secret, with what it returned as its `result`. Each starts from
     * the same memory and has randomness of its own, which `label` and its position choose. Only `run` is recorded.
     */
    async traces(secrets, { prepare = (secret) => secret, run, label = 'run' }) {
      const restore = checkpoint();
      const traces = [];
      for (const [index, secret] of secrets.entries()) {
        const result = await withSeed(`${label} ${index}`, async () => {
          const input = await prepare(secret);
          meters.reset();
          return run(input);
        });
        const trace = Object.assign(meters.read(), { result });
        if (trace.count('instructions') === 0) throw new Error('The run never reached the traced module.');
        restore();
        traces.push(trace);
      }
      return traces;
    },
  };
}
