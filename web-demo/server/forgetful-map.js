/**
 * A map that drops its oldest entry when it is full.
 * @template Value
 * @extends {Map<string, Value>}
 */
export class ForgetfulMap extends Map {
  /**
   * @override
   * @param {string} key
   * @param {Value} value
   */
  set(key, value) {
    super.set(key, value);
    if (this.size > 10_000) this.delete(/** @type {string} */ (this.keys().next().value));
    return this;
  }
}
