/** Runs `action` with zeros for the clocks and the counter of ts/shared/keys/hedge.ts, so that a step can be replayed. */
export async function withoutHedge(action) {
  const before = Object.getOwnPropertyDescriptor(Float64Array, 'of');
  const zeros = (...values) => new Float64Array(values.length);
  Object.defineProperty(Float64Array, 'of', { value: zeros, configurable: true });
  try {
    return await action();
  } finally {
    if (!before) delete Float64Array.of;
  }
}
