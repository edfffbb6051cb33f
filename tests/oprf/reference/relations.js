// What the server proves. A polynomial is the list of its coefficients, the constant first.
//
// Each relation is written once. The server runs it with X = [0, 1] and rows [tag, value], and the client with X = [Δ]
// and rows [its key].
import { range, transcript } from './bytes.js';
import { elements, mod } from './field.js';
import { POINTS } from './prf.js';
import { A, B, DEPTH } from './vole.js';

export const [STEPS, DEGREE] = [32, 16];
/** The weights that make the digits of B into Δ. */
export const RADIX = range(B.trees).map((tree) => 1n << BigInt(DEPTH * tree));

export const weightsOf = (seed) =>
  elements(transcript('oprf/gold/weights').append('seed', seed).output('lambda'), A.trees);
export const gammaOf = (challenges, count) => [1n, ...elements(challenges.output('gamma'), count)];

function sum(...polynomials) {
  const length = Math.max(...polynomials.map((polynomial) => polynomial.length));
  return range(length).map((at) => mod(polynomials.reduce((total, each) => total + (each[at] ?? 0n), 0n)));
}

function product(...polynomials) {
  return polynomials.reduce((left, right) => {
    const result = Array(left.length + right.length - 1).fill(0n);
    for (const [i, a] of left.entries()) for (const [j, b] of right.entries()) result[i + j] += a * b;
    return result.map(mod);
  });
}

function raised(polynomial, exponent) {
  if (exponent === 0) return [1n];
  const half = raised(polynomial, exponent >> 1);
  return exponent % 2 ? product(half, half, polynomial) : product(half, half);
}

const minus = (left, right) =>
  sum(
    left,
    right.map((value) => -value),
  );

export const valueAt = (polynomial, point) =>
  polynomial.reduceRight((value, next) => mod(value * point + next), 0n);

/** The rows of B, without its check's mask. */
export const rowsOfB = (count) => 1 + (count + 1) + (POINTS.length + count) * (STEPS + 1) + DEGREE;

function layout(rows, count) {
  const left = [...rows];
  const [k, v] = [left.shift(), left.splice(0, count + 1)];
  const chains = range(POINTS.length + count).map(() => left.splice(0, STEPS + 1));
  return { k, v, chains, masks: left.slice(0, DEGREE - 1), lastMask: left[DEGREE - 1] };
}

function batched(challenges, X, masks, terms) {
  const chi = elements(challenges.output('chi'), terms.length);
  const masked = masks.map((mask, j) => product(raised(X, j), mask));
  return { chi, total: sum(...masked, ...terms.map((term, at) => product([chi[at]], term))) };
}

/** Every chain holds 16th powers, each Z is r·(k + ℓ), and the same k is in every v. */
export function firstRelation(challenges, X, { rows, count, gamma, aSum, cSum, Z }) {
  const { k, v, chains, masks } = layout(rows, count);
  const [X14, X15, X16] = [14, 15, 16].map((exponent) => raised(X, exponent));
  const steps = chains.flatMap((s) =>
    range(STEPS).map((j) => minus(raised(s[j], DEGREE), product(X15, s[j + 1]))),
  );
  const points = POINTS.map((point, j) =>
    minus(product(X14, chains[j][STEPS], sum(k, product([point], X))), product([Z[j]], X16)),
  );
  const link = sum(...v.map((row, i) => product([gamma[i]], row)), product([-aSum], k), product([-cSum], X));
  return batched(challenges, X, masks, [...steps, ...points, product(X15, link)]);
}

/** Each z is r·(v + m). */
export function secondRelation(challenges, X, { rows, count, m, z }) {
  const { v, chains, lastMask } = layout(rows, count);
  const terms = range(count).map((i) =>
    minus(
      product(chains[POINTS.length + i][STEPS], sum(v[i + 1], product([m[i]], X))),
      product([z[i]], X, X),
    ),
  );
  return batched(challenges, X, [lastMask], terms);
}
