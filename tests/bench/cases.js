// What the suites share.

export const context = 'https://site.example/checkout';
export const newMessage = () => crypto.getRandomValues(new Uint8Array(32));

/** A refusal is quicker than an acceptance, and must never be what is timed. */
export function accepted(verdict) {
  if (verdict !== true) throw new Error('A valid token or signature was refused.');
}

/**
 * The operations and sizes of a signature scheme whose keys are ready.
 * @param {{ sign: (message) => Uint8Array, verify: (signature, message) => boolean, sizes: object }} scheme
 */
export function signatureCases({ sign, verify, sizes }) {
  const message = newMessage();
  const signature = sign(message);
  return {
    operations: {
      // Grinding and retries depend on the message, so each sample gets its own.
      sign: { prepare: newMessage, run: sign },
      verify: { run: () => accepted(verify(signature, message)) },
    },
    sizes: { signature: signature.length, ...sizes },
  };
}
