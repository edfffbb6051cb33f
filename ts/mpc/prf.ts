import type { PrfFacts } from '../../wasm/mpc.js';
import {
  anyBytes,
  type BytesOrString,
  checkInternal,
  count,
  INTERNAL,
  input,
  invalid,
  named,
  string,
} from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { makeOpaque } from '../shared/checks/opaque.ts';
import { withHedgedRandomness } from '../shared/keys/hedge.ts';
import { wiping } from '../shared/keys/secret.ts';
import { concat } from '../shared/modules/bytes.ts';
import { joinList, splitEvenly } from '../shared/modules/list.ts';
import { type KeyShare, keyBytes } from './key-share.ts';
import { loader, type MpcInstance } from './module.ts';

/** Those that begin with `circulant` are for research only: no size is known to be secure. */
export type MpcProtocol = 'f2f3' | 'f3f2' | 'garbled' | 'circulant' | 'circulant-oprf1' | 'circulant-oprf2';

/** The bits of a key and of an input, and the trits of an output. */
export interface CirculantSize {
  n: number;
  t: number;
}

/** What the subpath's other classes need of a function. */
export interface Description {
  wasm: MpcInstance;
  encoded: Uint8Array;
  isOprf: boolean;
}

const descriptions = /* @__PURE__ */ new WeakMap<WeakPrf, Description>();

export function descriptionOf(prf: WeakPrf): Description {
  const description = descriptions.get(prf);
  if (description) return description;
  throw invalid('prf', 'what WeakPrf.from() gave', prf);
}

function exactly(name: string, value: unknown, length: number): Uint8Array {
  const bytes = anyBytes(name, value);
  if (bytes.length === length) return bytes;
  throw new PqveilError(
    'invalid-argument',
    `${name} has ${bytes.length} bytes, but this function's have ${length}.`,
  );
}

function pair<T>(name: string, value: readonly T[], length = 2): readonly T[] {
  if (!Array.isArray(value)) throw invalid(name, 'an array', value);
  if (value.length === length) return Array.from(value);
  throw new PqveilError('invalid-argument', `${name} must have ${length} item(s), not ${value.length}.`);
}

export function batchSize(prf: WeakPrf, name: string, size: unknown): number {
  if (count(name, size) <= prf.maxBatch) return size as number;
  throw new PqveilError(
    'too-large',
    `${name} must be at most ${prf.maxBatch}, not ${size}. Split the batch.`,
  );
}

/** The inputs, one after another. The caller wipes them. */
export function joinInputs(prf: WeakPrf, inputs: unknown): Uint8Array {
  if (!Array.isArray(inputs)) throw invalid('inputs', 'an array', inputs);
  batchSize(prf, 'The number of inputs', inputs.length);
  return concat(Array.from(inputs, (each, index) => exactly(`inputs[${index}]`, each, prf.inputLength)));
}

/** Cuts up and wipes outputs that lie one after another. */
export function splitOutputs({ outputLength }: WeakPrf, joined: Uint8Array): Uint8Array<ArrayBuffer>[] {
  return wiping(joined, () => splitEvenly(joined, outputLength));
}

/** A weak PRF and the protocol that evaluates it. It is secure only on random inputs, such as `hashInput()` gives. */
export class WeakPrf {
  /** How two parties evaluate it. */
  readonly protocol: MpcProtocol;
  /** Only the circulant protocols have one. */
  readonly size: Readonly<CirculantSize> | undefined;
  /** The bytes of an input, or of a share of one. */
  readonly inputLength: number;
  /** The bytes of an output, or of a share of one. */
  readonly outputLength: number;
  /** The most evaluations in one call. */
  readonly maxBatch: number;

  /** Private: use `from()`. */
  constructor(guard: typeof INTERNAL, wasm: MpcInstance, facts: PrfFacts) {
    checkInternal(guard, 'WeakPrf.from()');
    makeOpaque(this, 'WeakPrf');
    descriptions.set(this, { wasm, encoded: facts.encoded, isOprf: facts.isOprf });
    this.protocol = facts.protocol as MpcProtocol;
    this.size = facts.size && Object.freeze(facts.size);
    this.inputLength = facts.inputLength;
    this.outputLength = facts.outputLength;
    this.maxBatch = facts.maxBatch;
    Object.freeze(this);
  }

  /** The circulant protocols need a `size`, and the others take none. */
  static async from(options: { protocol: MpcProtocol; size?: CirculantSize | undefined }): Promise<WeakPrf> {
    const { protocol, size } = named('WeakPrf.from()', options, ['protocol', 'size']);
    string('protocol', protocol);
    if (size !== undefined) named('size', size, ['n', 't']);
    // A larger number would wrap around on its way into the module.
    const read = (name: 'n' | 't') => (size ? Math.min(count(`size.${name}`, size[name]), 2 ** 31) : 0);
    const [n, t] = [read('n'), read('t')];
    const wasm = await loader.load();
    return new WeakPrf(
      INTERNAL,
      wasm,
      wasm.call((exports) => exports.describe(protocol, n, t)),
    );
  }

  /** What `from()` takes, which `JSON.stringify()` writes. */
  toJSON(): { protocol: MpcProtocol; size: Readonly<CirculantSize> | undefined } {
    return { protocol: this.protocol, size: this.size };
  }

  /** An input that stands for any data. */
  hashInput(data: BytesOrString): Uint8Array<ArrayBuffer> {
    const [{ wasm, encoded }, bytes] = [descriptionOf(this), input('data', data)];
    return wasm.call((exports) => exports.hash_input(encoded, bytes));
  }

  /** Fresh shares of an input, for party 0 and party 1. */
  split(input: Uint8Array): [Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>] {
    const [{ wasm, encoded }, bytes] = [descriptionOf(this), exactly('input', input, this.inputLength)];
    const { first, second } = wasm.call((exports) =>
      withHedgedRandomness((seed) => exports.split(encoded, bytes, seed)),
    );
    return [first, second];
  }

  /** An output, from both parties' shares of it. */
  combine(shares: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
    const { wasm, encoded } = descriptionOf(this);
    const share = (index: number) =>
      exactly(`shares[${index}]`, pair('shares', shares)[index], this.outputLength);
    const [first, second] = [share(0), share(1)];
    return wasm.call((exports) => exports.combine(encoded, first, second));
  }

  /** The plain function, for whoever has both shares of the key, or an OPRF's one key. */
  evaluate(options: { keys: readonly KeyShare[]; inputs: readonly Uint8Array[] }): Uint8Array<ArrayBuffer>[] {
    const { keys, inputs } = named('evaluate()', options, ['keys', 'inputs']);
    const { wasm, encoded, isOprf } = descriptionOf(this);
    const outputs = wiping(joinInputs(this, inputs), (joined) => {
      const shares = pair('keys', keys, isOprf ? 1 : 2).map(keyBytes);
      const list = joinList(shares);
      for (const share of shares) share.fill(0);
      return wiping(list, () => wasm.call((exports) => exports.evaluate(encoded, list, joined)));
    });
    return splitOutputs(this, outputs);
  }
}
