// What the prover and the verifier must agree on.
import { sha256Circuit } from 'pqveil/proof';

/** The most that one block of SHA-256 holds, which bounds the work that a stranger can cause. */
export const MAX_SECRET_BYTES = 55;

/**
 * The secret's length is public, since it chooses the circuit.
 * @param {number} length
 * @param {Uint8Array} digest
 */
export async function statementOf(length, digest) {
  const circuit = await sha256Circuit({ messageLength: length });
  return circuit.statement({ inputs: ['secret'], outputs: [digest] });
}

/**
 * The options that prove and verify.
 * @param {import('pqveil/proof').ProofBackend} backend
 * @param {string} nonce
 */
export function proofOptions(backend, nonce) {
  const profile = backend === 'vole' ? 'fast' : undefined;
  return /** @type {const} */ ({ backend, profile, context: `pqveil demo proof ${nonce}` });
}
