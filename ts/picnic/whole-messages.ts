import { input, MAX_INPUT_BYTES } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import type { Glue } from '../shared/modules/instance.ts';
import type { MessageForm } from '../shared/signatures/message-digest.ts';

/** The standard hashes a message twice, and the second hash begins with what the first decides. So it is kept whole. */
export const WHOLE: MessageForm<Glue> = {
  whole: (_, message) => input('message', message),
  add(_, piece, saved) {
    if (piece.length === 0) return saved;
    const length = saved.length + piece.length;
    if (length > MAX_INPUT_BYTES) {
      throw new PqveilError(
        'too-large',
        'The message is past 1 MiB, the limit for Picnic, which must hold it whole. Other schemes take any length.',
      );
    }
    // Room for all of it at once, or each piece would copy those before it.
    const longer = new Uint8Array(saved.length ? saved.buffer : new ArrayBuffer(MAX_INPUT_BYTES), 0, length);
    longer.set(piece, saved.length);
    return longer;
  },
};
