import { Hono } from 'hono';
import { MAX_SECRET_BYTES, proofOptions, statementOf } from '../../shared/proof.ts';
import { timed } from '../../shared/timed.ts';
import { Answers } from '../answers.ts';
import { type Body, bytesField, limitBody, malformed, readBody, textField } from '../body.ts';
import { type DataFolder, openDatabase } from '../data-folder.ts';
import { Nonces } from '../nonces.ts';
import { Refusal } from '../refusal.ts';
import { digestOf } from '../secrets.ts';

interface Verdict {
  /** Names the claim and its proof, since no other may borrow this verdict. */
  claim: string;
  isValid: boolean;
  milliseconds: number;
}

const MAX_BODY_BYTES = 1 << 20;

function readClaim(body: Body) {
  const { length, backend } = body;
  if (typeof length !== 'number' || !Number.isInteger(length) || length < 1 || length > MAX_SECRET_BYTES) {
    throw malformed(`"length" must be a whole number from 1 to ${MAX_SECRET_BYTES}.`);
  }
  if (backend !== 'vole' && backend !== 'zkbpp') throw malformed('"backend" must be "vole" or "zkbpp".');
  const digest = bytesField(body, 'digest');
  if (digest.length !== 32) throw malformed('"digest" must be 32 bytes.');
  const [nonce, proof] = [textField(body, 'nonce'), bytesField(body, 'proof')];
  return { length, digest, backend, nonce, proof } as const;
}

const stale = () =>
  new Refusal(409, 'stale-nonce', 'The server is not waiting for this proof. Make a new proof.');

/**
 * Checks proofs that a visitor knows a preimage. Each answers a nonce, which is good for one proof. The nonce is also
 * the request's id, so the same proof sent again gets the same verdict.
 */
export async function createProofApi(options: DataFolder) {
  const db = openDatabase(options);
  const nonces = new Nonces(db, 'proof');
  const verdicts = new Answers<Verdict>(db, 'verify');
  return new Hono()
    .post('/nonce', (c) => c.json({ nonce: nonces.issue() }))
    .post('/verify', limitBody(MAX_BODY_BYTES), async (c) => {
      const { length, digest, backend, nonce, proof } = readClaim(await readBody(c));
      const claim = [length, backend, digest.toString('hex'), digestOf(proof)].join(' ');
      const statement = await statementOf(length, digest);
      const verdict = verdicts.once(nonce, () => {
        if (!nonces.use(nonce)) throw stale();
        const [isValid, milliseconds] = timed(() =>
          statement.verify({ proof, ...proofOptions(backend, nonce) }),
        );
        return { claim, isValid, milliseconds };
      });
      if (verdict.claim !== claim) throw stale();
      if (!verdict.isValid) throw new Refusal(403, 'invalid-proof', 'The server refused the proof.');
      return c.json({ milliseconds: verdict.milliseconds });
    });
}
