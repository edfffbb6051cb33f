// Origins in processes of their own, over real databases.

import { IssuerKey } from 'pqveil/blind';
import { describe, expect, onTestFinished, test } from 'vitest';
import { useDatabases } from './support/databases.js';
import { startOrigin } from './support/origin.js';
import { makeTokens, redeem } from './support/tokens.js';

const { sqlite, postgres } = useDatabases();
const issuer = await IssuerKey.generate({ scheme: 'uov-fast' });
const tokens = await makeTokens(issuer, 40);

async function start(place) {
  const origin = await startOrigin({ publicKey: issuer.publicKey, place });
  onTestFinished(origin.kill);
  return origin;
}

const redeemAll = (origin, some) => Promise.all(some.map((token) => redeem(origin, token)));

describe.each([sqlite, postgres])('$name', ({ newPlace }) => {
  test('of 200 simultaneous redemptions of one token over two servers, exactly one succeeds', async () => {
    const place = await newPlace();
    const origins = await Promise.all([start(place), start(place)]);
    const statuses = await Promise.all(
      origins.map((origin) => redeemAll(origin, Array(100).fill(tokens[0]))),
    );
    expect(statuses.flat().sort()).toEqual([204, ...Array(199).fill(401)]);
  });

  test('a server that is killed during redemptions accepts none of them again', async () => {
    const place = await newPlace();
    const first = await start(place);
    const [unsent, accepted] = [[...tokens], []];
    async function client() {
      while (accepted.length < 12 && unsent.length > 0) {
        const token = unsent.pop();
        if ((await redeem(first, token).catch(() => 'cut off')) === 204) accepted.push(token);
      }
      await first.kill();
    }
    await Promise.all(Array.from({ length: 8 }, client));

    const second = await start(place);
    expect(accepted.length).toBeGreaterThanOrEqual(12);
    expect(new Set(await redeemAll(second, accepted))).toEqual(new Set([401]));
    expect(new Set(await redeemAll(second, unsent))).toEqual(new Set([204]));
  });
});

test('nothing is accepted while PostgreSQL is down, and the server recovers with nothing forgotten', async () => {
  const origin = await start(await postgres.newPlace());
  const [before, during] = [tokens.slice(0, 3), tokens.slice(3, 6)];
  expect(await redeemAll(origin, before)).toEqual([204, 204, 204]);
  await postgres.server.crash();
  expect(await redeemAll(origin, [...before, ...during])).toEqual(Array(6).fill(503));
  await postgres.server.start();
  expect(await redeemAll(origin, [...before, ...during])).toEqual([401, 401, 401, 204, 204, 204]);
});
