// Welch's t on cropped samples, after "Dude, is my code constant time?" by Reparaz, Balasch and Verbauwhede.

/** Chance alone passes this about once in a million tests. */
export const T_LIMIT = 5;
/** Interruptions only add time, so each test keeps this quickest fraction of both classes together. */
const CROPS = [0.1, 0.25, 0.5, 0.75, 0.9, 0.99];
/** With fewer in a class, t is far from normal. */
const FEWEST = 20;

function summary(times) {
  const mean = times.reduce((sum, time) => sum + time, 0) / times.length;
  const variance = times.reduce((sum, time) => sum + (time - mean) ** 2, 0) / (times.length - 1);
  return { mean, squaredError: variance / times.length };
}

/** The largest |t| over the crops, and the median time. */
export function compare(classes) {
  const sorted = Float64Array.from(classes.flat()).sort();
  const percentile = (fraction) => sorted[Math.floor(fraction * sorted.length)];
  const ts = CROPS.map((crop) => classes.map((times) => times.filter((time) => time <= percentile(crop))))
    .filter((cropped) => cropped.every((times) => times.length >= FEWEST))
    .map((cropped) => cropped.map(summary))
    .map(([a, b]) => Math.abs(a.mean - b.mean) / Math.sqrt(a.squaredError + b.squaredError));
  // No crop has enough of both only if the classes hardly overlap.
  return { t: ts.length > 0 ? Math.max(...ts) : Infinity, median: percentile(0.5) };
}

/** The least delay, to a factor of 1.25, that these very samples would have shown, had one class always had it. */
export function resolution([fixed, random]) {
  const shows = (delay) => compare([fixed, random.map((time) => time + delay)]).t > T_LIMIT;
  let delay = compare([fixed, random]).median / 10_000;
  while (!(shows(delay) && shows(-delay))) delay *= 1.25;
  return delay;
}
