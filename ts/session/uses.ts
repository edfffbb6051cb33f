/** Counts a session's requests with records that are written once: each request takes a numbered one. */
import type { Records } from '../credential/records.ts';
import { toHex } from '../shared/modules/bytes.ts';

/** Where a session is recorded. */
export interface Place {
  space: string;
  key: Uint8Array;
  expiresAt: Date;
}

/** Sessions whose next number this process remembers. For any other it searches the store. */
const MAX_HINTS = 10_000;
const NUMBER_BYTES = 4;

/** Numbers start at 1, so none has the session's own key. */
function keyOf({ key }: Place, number: number): Uint8Array {
  const numbered = key.slice();
  const view = new DataView(numbered.buffer, numbered.length - NUMBER_BYTES);
  view.setUint32(0, view.getUint32(0) ^ number);
  return numbered;
}

export class Uses {
  readonly #records: Records;
  readonly #most: number;
  readonly #hints = new Map<string, { next: number }>();

  constructor(records: Records, most: number) {
    this.#records = records;
    this.#most = most;
  }

  /** Says whether the session had a request left. Over all processes, at most `most` calls say so. */
  async take(place: Place): Promise<boolean> {
    const name = toHex(place.key);
    const hint = this.#hints.get(name) ?? { next: 1 };
    this.#hints.set(name, hint);
    if (this.#hints.size > MAX_HINTS) this.#hints.delete(this.#hints.keys().next().value as string);
    while (hint.next <= this.#most) {
      const entry = { ...place, key: keyOf(place, hint.next++), value: new Uint8Array(1) };
      if ((await this.#records.record(entry)).isNew) return true;
      const free = await this.#firstFree(place, hint.next);
      hint.next = Math.max(hint.next, free);
    }
    return false;
  }

  /** Numbers are taken in order, so it bisects. Another process has usually taken only a few, so it first strides. */
  async #firstFree(place: Place, from: number): Promise<number> {
    let [low, high] = [from, this.#most + 1];
    for (let stride = 1; low < high; stride *= 2) {
      const number = Math.min(low + stride - 1, (low + high) >> 1);
      if (await this.#records.lookUp({ space: place.space, key: keyOf(place, number) })) low = number + 1;
      else high = number;
    }
    return low;
  }
}
