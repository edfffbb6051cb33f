import { randomBytes } from 'node:crypto';
import { OprfKey, OprfQuery } from 'pqveil/oprf';
import { describe, test } from 'vitest';
import { flipped, refusal } from '../support/checks.js';
import { dispose, expectNoResidue } from '../support/wiping.js';
import { connectedGold } from './support/gold.js';
import { connected, exchange } from './support/oprf.js';
import { MODE, observed, switched } from './support/silent.js';

describe('nothing is left of', () => {
  test.each(['aes', 'am'])("an OPRF's key, inputs, labels or transfers under %s", (mode) =>
    expectNoResidue(
      async () => {
        const [key, inputs] = [await OprfKey.generate({ mode }), [randomBytes(32)]];
        if (mode === 'am') return exchange(await connected(key), inputs);
        const query = await OprfQuery.create({ mode, inputs });
        query.finalize(key.respond(query.request));
      },
      async () => (await OprfKey.generate({ mode })).evaluate('input'),
    ),
  );

  test('silent transfers, once both sides are disposed of', () =>
    expectNoResidue(async () => {
      const pair = await switched(await OprfKey.generate({ mode: MODE }));
      observed(pair, [randomBytes(32)]);
      dispose(pair.client, pair.server);
    }));

  const warmUp = async () => (await OprfKey.generate({ mode: 'gold' })).evaluate('input');

  /** A batch of `gold` in which message number `spoiled` is altered, and so fails a check. */
  async function goldBatch(spoiled) {
    const key = (await OprfKey.generate({ mode: 'gold' })).derive('account');
    const { client, server } = await connectedGold(key);
    let batch;
    const steps = [
      () => client.prepare({ count: 1 }),
      (message) => server.respond(message),
      (message) => client.advance(message),
      (message) => server.respond(message),
      (message) => {
        client.advance(message);
        batch = client.query({ inputs: [randomBytes(32)] });
        return batch.request;
      },
      (message) => server.respond(message),
      (message) => batch.finalize(message),
    ];
    const spoil = (message) => flipped(message, 8 * (message.length - 48));
    steps.reduce((message, step, number) => step(number === spoiled ? spoil(message) : message), undefined);
  }

  test("a verifiable OPRF's key, inputs, trees or masks", () => expectNoResidue(goldBatch, warmUp));

  test.each([1, 2, 3, 4, 6])('a verifiable batch whose message %i fails a check', (spoiled) =>
    expectNoResidue(() => refusal(() => goldBatch(spoiled), 'inconsistent-peer'), warmUp),
  );
});
