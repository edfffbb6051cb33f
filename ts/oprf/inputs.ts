/** How inputs go into the module, and outputs come out. */
import { type BytesOrString, input, invalid, string } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { wiping } from '../shared/keys/secret.ts';
import { joinList, splitEvenly } from '../shared/modules/list.ts';

/** `am` is experimental, and so is `gold`, the only verifiable one. In `am-trusted-client`, a client that deviates from the protocol takes the key. */
export type OprfMode = 'aes' | 'am' | 'am-trusted-client' | 'gold';

const OUTPUT_BYTES = 32;
/** The most that the inputs of one message may come to: a full one-shot query of the longest. */
const MAX_LIST_BYTES = 16 << 20;
/** Each output takes about 300 bytes of heap, and an engine that runs out of heap cannot throw. */
const MAX_INPUTS_IN_A_CALL = 2_000_000;
const MAX_COPIED_BYTES = 256 << 20;
const SPLIT_THEM = 'Split them over several calls.';

export function modeName(mode: OprfMode | undefined = 'aes'): OprfMode {
  return string('mode', mode) as OprfMode;
}

export function checkInputs(
  inputs: readonly BytesOrString[],
  limit = MAX_INPUTS_IN_A_CALL,
  remedy = SPLIT_THEM,
): readonly BytesOrString[] {
  if (!Array.isArray(inputs)) throw invalid('inputs', 'an array of strings or of Uint8Arrays', inputs);
  if (inputs.length <= limit) return inputs;
  throw new PqveilError('too-large', `${inputs.length} inputs are past the limit of ${limit}. ${remedy}`);
}

/** Every input's bytes, in buffers that the caller wipes. */
export function copyInputs(inputs: readonly BytesOrString[]): Uint8Array[] {
  let length = 0;
  return Array.from(checkInputs(inputs), (value) => {
    const bytes = input('Each input', value);
    length += bytes.length;
    if (length <= MAX_COPIED_BYTES) return new Uint8Array(bytes);
    throw new PqveilError('too-large', `The inputs come to more than 256 MiB. ${SPLIT_THEM}`);
  });
}

/** Splits inputs into runs of at most `count` that each fit in one message, encoding them as it goes. */
export function* pieces(inputs: readonly BytesOrString[], count: number): Generator<Uint8Array[]> {
  let piece: Uint8Array[] = [];
  let length = 0;
  for (const value of inputs) {
    const bytes = input('Each input', value);
    if (piece.length === count || length + bytes.length > MAX_LIST_BYTES) {
      yield piece;
      [piece, length] = [[], 0];
    }
    piece.push(bytes);
    length += bytes.length;
  }
  if (piece.length > 0) yield piece;
}

/** The inputs of one message, each after its length. The caller wipes it. */
export function inputList(inputs: readonly BytesOrString[], limit: number, remedy: string): Uint8Array {
  const [piece = [], more] = pieces(checkInputs(inputs, limit, remedy), limit);
  if (more) throw new PqveilError('too-large', `The inputs come to more than 16 MiB. ${remedy}`);
  return joinList(piece);
}

/** Cuts up and wipes outputs that lie one after another. */
export function outputsOf(joined: Uint8Array): Uint8Array<ArrayBuffer>[] {
  return wiping(joined, (all) => splitEvenly(all, OUTPUT_BYTES));
}
