import { encoding } from '../shared/checks/arguments.ts';

/** Past the longest valid message, which is the response to a one-shot query of 16 inputs. */
export const MAX_MESSAGE_BYTES = 8 << 20;

export function message(name: string, value: unknown): Uint8Array {
  return encoding(name, value, MAX_MESSAGE_BYTES);
}

export const MAX_QUERY_INPUTS = 16;
export const REQUEST_HEAD_BYTES = 43;
/** A `gold` opening has the public key, without its header, before the offers. */
export const PUBLIC_KEY_BYTES = 32;
/** The base transfers of one input of a query, or of a session's opening. */
const OFFERS_BYTES = 299_008;

/** The longest request of at most `inputs` inputs, in any mode. It is a query or a `gold` opening: batches are no longer. */
export function longestRequest(inputs: number): number {
  return (
    REQUEST_HEAD_BYTES +
    Math.max(Math.min(inputs, MAX_QUERY_INPUTS) * OFFERS_BYTES, PUBLIC_KEY_BYTES + OFFERS_BYTES)
  );
}
