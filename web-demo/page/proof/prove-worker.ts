// Makes one proof off the page's thread, and reports each step as it ends.
import { PqveilError, type PqveilErrorCode, type ProofBackend } from 'pqveil/proof';
import { proofOptions, statementOf } from '../../shared/proof.ts';
import { timed } from '../../shared/timed.ts';

export interface Job {
  secret: Uint8Array;
  digest: Uint8Array;
  backend: ProofBackend;
  nonce: string;
}

export type Report =
  | { step: 'build'; milliseconds: number }
  | { step: 'prove'; milliseconds: number; proof: Uint8Array }
  | { step: 'failed'; code: PqveilErrorCode };

const report = (message: Report) => postMessage(message);

addEventListener('message', async ({ data: { secret, digest, backend, nonce } }: MessageEvent<Job>) => {
  try {
    const start = performance.now();
    const statement = await statementOf(secret.length, digest);
    report({ step: 'build', milliseconds: performance.now() - start });
    const [proof, milliseconds] = timed(() =>
      statement.prove({ secrets: [secret], ...proofOptions(backend, nonce) }),
    );
    report({ step: 'prove', milliseconds, proof });
  } catch (error) {
    // An error loses its class on the way to the page, so only the code goes.
    console.error(error);
    report({ step: 'failed', code: error instanceof PqveilError ? error.code : 'worker-failed' });
  } finally {
    secret.fill(0);
  }
});
