import { encoding } from '../runtime/arguments.ts';

/** Past the longest valid message, which is the response to a one-shot query of 16 inputs. */
export const MAX_MESSAGE_BYTES = 8 << 20;

export function message(name: string, value: unknown): Uint8Array {
  return encoding(name, value, MAX_MESSAGE_BYTES);
}
