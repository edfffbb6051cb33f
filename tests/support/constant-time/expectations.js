import { expect } from 'vitest';
import { variations } from './tracer/trace.js';

export const times = (length, make) => Array.from({ length }, (_, index) => make(index));
export const distinct = (values) => new Set(values.map((value) => Buffer.from(value).toString('hex'))).size;

/** The runs did `work`, gave different results, and left the same trace. */
export function expectConstantTime(traces, work) {
  if (work) expect(traces[0].count('calls', work)).toBeGreaterThan(0);
  expect(distinct(traces.map(({ result }) => result))).toBe(traces.length);
  expect(variations(traces)).toEqual({});
}
