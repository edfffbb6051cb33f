import { availableParallelism } from 'node:os';
import { IssuerKey } from 'pqveil/blind';
import { VerifierPool } from 'pqveil/pool';
import { createOrigin, privacyPassKey } from 'pqveil/privacy-pass';
import { expect, onTestFinished, test, vi } from 'vitest';
import { root } from '../../scripts/lib/paths.js';
import { watchWorkers } from '../stores/support/threads.js';
import { carry, makeTokens, NAMES } from '../stores/support/tokens.js';
import { flipped, refusal } from '../support/checks.js';
import { exec } from '../support/exec.js';

const issuer = await IssuerKey.generate();
const publicKey = privacyPassKey(issuer.publicKey);
const [token] = await makeTokens(issuer, 1);
const valid = { publicKey, ...token };

async function create(options) {
  const pool = await VerifierPool.create(options);
  onTestFinished(() => pool.close());
  return pool;
}

test('it agrees with verify(), on bytes as they were at the call', async () => {
  const pool = await create({ workers: 1 });
  const pending = issuer.publicKey.request({ message: 'text' });
  const shown = pending.finalize(issuer.issue(pending.request)).show({ context: 'here' });
  const reused = Buffer.from(valid.token);
  const verdicts = [
    { ...valid, token: flipped(valid.token, 999) },
    { ...valid, token: new Uint8Array() },
    { ...valid, context: 'here' },
    { publicKey: issuer.publicKey, token: shown, message: 'text', context: 'here' },
    { ...valid, token: reused },
  ].map((options) => pool.verify(options));
  reused.fill(0);
  expect(await Promise.all(verdicts)).toEqual([false, false, false, true, true]);
  await refusal(() => pool.verify({ ...valid, publicKey: issuer }), 'invalid-argument');
  await refusal(() => VerifierPool.create({ workers: 0 }), 'invalid-argument');
});

test('by default every core has a thread, and each gets work', async () => {
  const workers = watchWorkers();
  const pool = await create();
  const spies = workers.map((worker) => vi.spyOn(worker, 'postMessage'));
  await Promise.all(workers.map(() => pool.verify(valid)));
  expect(spies.map((spy) => spy.mock.calls.length)).toEqual(Array(availableParallelism()).fill(1));
});

test('past its queue it is busy, an origin answers 503, and both recover', async () => {
  const pool = await create({ workers: 1, maxQueue: 2 });
  const fill = () => Promise.all([1, 2, 3].map(() => pool.verify(valid)));
  let taken = fill();
  await refusal(() => pool.verify(valid), 'busy');
  expect(await taken).toEqual([true, true, true]);

  const { headers, body } = carry(token);
  async function statusWith(verifier) {
    const origin = createOrigin({
      ...NAMES,
      keys: [{ publicKey }],
      spentTokens: { claim: () => true },
      verifier,
    });
    const request = new Request('https://site.example/', {
      method: 'POST',
      headers,
      body,
    });
    return (await origin.protect(() => new Response())(request)).status;
  }
  const crowded = {
    verify(options) {
      taken = fill();
      return pool.verify(options);
    },
  };
  expect(await statusWith(crowded)).toBe(503);
  await taken;
  expect(await statusWith(pool)).toBe(200);
});

test('a key is sent to a thread once, until 16 others have pushed it out', async () => {
  const pool = await create({ workers: 1 });
  const toBytes = vi.spyOn(publicKey, 'toBytes');
  onTestFinished(() => toBytes.mockRestore());
  await Promise.all([pool.verify(valid), pool.verify(valid)]);
  expect(toBytes).toHaveBeenCalledTimes(1);
  for (let index = 0; index < 16; index++) {
    const other = await IssuerKey.generate();
    expect(await pool.verify({ ...valid, publicKey: other.publicKey })).toBe(false);
  }
  expect(await pool.verify(valid)).toBe(true);
  expect(toBytes).toHaveBeenCalledTimes(2);
});

test('a thread that dies fails the tokens it held, and its replacement does the rest', async () => {
  const workers = watchWorkers();
  const pool = await create({ workers: 1 });
  await pool.verify(valid);
  // So that it cannot answer before it dies.
  vi.spyOn(workers[0], 'postMessage').mockImplementation(() => {});
  const verdicts = [1, 2, 3, 4].map(() => pool.verify(valid).catch(({ code }) => code));
  await workers[0].terminate();
  expect(await Promise.all(verdicts)).toEqual(['unavailable', 'unavailable', true, true]);
  expect(workers).toHaveLength(2);
});

test('close() finishes what was taken, and stops the threads', async () => {
  const workers = watchWorkers();
  const pool = await create({ workers: 1 });
  const taken = [1, 2, 3].map(() => pool.verify(valid));
  await pool.close();
  expect(await Promise.all(taken)).toEqual([true, true, true]);
  expect(workers.map(({ threadId }) => threadId)).toEqual([-1]);
  await refusal(() => pool.verify(valid), 'disposed');
});

test('a process waits for its verdict, and ends without close()', async () => {
  const code = `import { IssuerKey } from 'pqveil/blind';
    import { VerifierPool } from 'pqveil/pool';
    const pool = await VerifierPool.create({ workers: 2 });
    const { publicKey } = await IssuerKey.generate();
    console.log(await pool.verify({ publicKey, token: new Uint8Array(), message: '' }));`;
  const options = { cwd: root, timeout: 50_000 };
  expect(await exec(process.execPath, ['--input-type=module', '--eval', code], options)).toBe('false\n');
});
