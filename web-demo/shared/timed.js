/**
 * @template Result
 * @param {() => Result} work
 * @returns {[result: Result, milliseconds: number]}
 */
export function timed(work) {
  const start = performance.now();
  return [work(), performance.now() - start];
}
