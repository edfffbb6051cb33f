import { randomBytes } from 'node:crypto';
import { IssuerKey } from 'pqveil/blind';
import { drawing, testTiming } from '../timing/measure.js';

const issuer = await IssuerKey.generate();
const { publicKey } = issuer;
const { request } = publicKey.request({ message: 'message' });
const bodyOf = (bytes) => bytes.subarray(11);

// The target fixes the attempts. Only about one in 3,840 is discarded, which is too few to tell the classes apart.
// The fixed target is zero, which is the edge case of the normal form.
testTiming('blind: issue, by target', {
  prepare(secret) {
    const chosen = request.slice();
    bodyOf(chosen).set(secret.subarray(0, bodyOf(chosen).length));
    return chosen;
  },
  run: (chosen) => issuer.issue(chosen),
});

testTiming('blind: request and its holder key, by seed and message', {
  prepare: (secret) => secret,
  run: (secret) => drawing(secret, () => publicKey.request({ message: secret.subarray(32) })),
});

/** The fixed class always has the same seed and the same preimage. */
const answered = (secret, key = issuer) =>
  drawing(secret, () => {
    const pending = key.publicKey.request({ message: 'message', tracing: key.publicKey.tracing });
    return { pending, response: key.issue(pending.request) };
  });

testTiming('blind: finalize, by preimage', {
  prepare: answered,
  run: ({ pending, response }) => pending.finalize(response),
});

const tracingIssuer = await IssuerKey.generate({ tracing: true });

// Under a tracing key, a fresh context gives both classes fresh challenges, and so the same grinding on average. With a
// holder key the fixed class would always grind alike, so only constant-time.test.js covers that showing whole.
testTiming('blind: show, by preimage and seed', {
  async prepare(secret) {
    const { pending, response } = await answered(secret, tracingIssuer);
    return { credential: pending.finalize(response), context: randomBytes(16) };
  },
  run: ({ credential, context }) => credential.show({ context }),
});
