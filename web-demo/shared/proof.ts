// What the prover and the verifier must agree on.
import { type ProofBackend, sha256Circuit } from 'pqveil/proof';

/** The most that one block of SHA-256 holds, which bounds the work that a stranger can cause. */
export const MAX_SECRET_BYTES = 55;

/** The secret's length is public, since it chooses the circuit. */
export async function statementOf(length: number, digest: Uint8Array) {
  const circuit = await sha256Circuit({ messageLength: length });
  return circuit.statement({ inputs: ['secret'], outputs: [digest] });
}

/** The options that prove and verify. */
export function proofOptions(backend: ProofBackend, nonce: string) {
  const profile = backend === 'vole' ? 'fast' : undefined;
  return { backend, profile, context: `pqveil demo proof ${nonce}` } as const;
}
