// The timing loop, the same in Node and in the browser.
//
// A *.bench.js file exports `title`, `subpath`, `subjects` and `summarySizes`, the sizes that docs/performance.md
// shows. It may export `baselines`, `unbundled` files of a peer, a `downloadTarget` in gzipped bytes, the operation that
// is `charted`, and `hasFloors` if its operations are synchronous and mostly hashing. A subject is a row of the tables:
//
//   name      its label
//   ours      true if it runs on pqveil's WebAssembly, whose memory is then measured
//   isSlow    true if it takes too long for the tests, which then skip it
//   targets   { time: { operation: Y }, size: { item: bytes }, memory: MiB, growth: { from, factor } },
//             all optional; `growth` bounds every time, and the memory, by a multiple of another subject's
//   create()  resolves to { operations, sizes }, with keys parsed and one round trip checked; a subject
//             with batches also takes { mostItems }, with which the tests shrink them; one that starts threads
//             also gives close(), which ends them
//
// An operation is { run(input), prepare() }. Only `run` is timed, on a fresh input from `prepare` if there is one.
// With `items`, its time is divided by that many. One that `isLong` takes seconds: it gets few samples, and
// `create()` warms it up.

/** How long a case runs in one round, in milliseconds. Slower ones sit rounds out. */
const SLICE = 12;
/** Long enough for the engine to replace its baseline code with optimised code. */
const WARM_UP = 150;
/** A peer's case can take most of a second, and needs less precision than a target does. */
const FEWEST_SAMPLES = { ours: 10, peer: 3 };
/** A long case runs in one round of this many. */
const LONG_STRIDE = 7;

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export async function timeOnce({ prepare, run, items = 1 }) {
  const input = await prepare?.();
  const start = performance.now();
  const result = run(input);
  // Awaiting a synchronous result would add a trip through the microtask queue.
  if (result instanceof Promise) await result;
  return (performance.now() - start) / items;
}

async function sampleFor(operation, milliseconds) {
  const samples = [];
  const end = performance.now() + milliseconds;
  do samples.push(await timeOnce(operation));
  while (performance.now() < end);
  return samples;
}

/** Warms a case up, and says in one round of how many it runs. */
async function strideOf(operation, longestStride) {
  if (operation.isLong) return LONG_STRIDE;
  const cost = median(await sampleFor(operation, WARM_UP)) * (operation.items ?? 1);
  return Math.max(1, Math.min(Math.floor(cost / SLICE), longestStride));
}

/**
 * Times every operation of every subject. Each round visits the cases in turn, and a sample is measured against
 * the Y just before and after it, so that a noisy moment slows both alike.
 * @param {{ rounds: number, sampleY: () => number[] | Promise<number[]> }} options
 * @returns Medians, in milliseconds at the median Y.
 */
export async function measure(suite, { rounds, sampleY }) {
  const subjects = [];
  for (const { name, ours, create } of suite.subjects) {
    const longestStride = Math.floor(rounds / FEWEST_SAMPLES[ours ? 'ours' : 'peer']);
    const { operations, sizes = {}, close } = await create();
    const cases = [];
    for (const [label, operation] of Object.entries(operations)) {
      cases.push({ label, operation, stride: await strideOf(operation, longestStride), samples: [] });
    }
    subjects.push({ name, sizes, cases, close });
  }

  const y = [];
  for (let round = 0; round < rounds; round++) {
    let before = median(await sampleY());
    for (const { operation, stride, samples } of subjects.flatMap(({ cases }) => cases)) {
      if (round % stride !== 0) continue;
      const times = await sampleFor(operation, SLICE);
      const after = median(await sampleY());
      samples.push(...times.map((time) => (2 * time) / (before + after)));
      y.push(after);
      before = after;
    }
  }

  for (const { close } of subjects) await close?.();
  return {
    y: median(y),
    rows: subjects.map(({ name, sizes, cases }) => ({
      name,
      sizes,
      times: Object.fromEntries(cases.map(({ label, samples }) => [label, median(samples) * median(y)])),
    })),
  };
}
