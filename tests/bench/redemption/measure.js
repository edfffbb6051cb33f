// Real origins with SQLite, each in a process of its own, spending fresh tokens.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { IssuerKey } from 'pqveil/blind';
import { VerifierPool } from 'pqveil/pool';
import { privacyPassKey } from 'pqveil/privacy-pass';
import { startOrigin } from '../../stores/support/origin.js';
import { makeTokens } from '../../stores/support/tokens.js';
import { accepted } from '../cases.js';
import { sendAll, toRequest } from './load.js';

/** Runs `body` with an issuer, and an origin for each number of workers. */
async function withOrigins(scheme, workerCounts, body) {
  const issuer = await IssuerKey.generate({ scheme });
  const folder = mkdtempSync(join(tmpdir(), 'pqveil-bench-'));
  const origins = [];
  try {
    for (const workers of workerCounts) {
      const place = { path: join(folder, `${workers}.db`) };
      origins.push(await startOrigin({ publicKey: issuer.publicKey, place, workers }));
    }
    return await body(issuer, origins);
  } finally {
    await Promise.all(origins.map(({ kill }) => kill()));
    rmSync(folder, { recursive: true });
  }
}

/** Runs each case in turn on `count` tokens, and gives its tokens a second. */
export async function ratesOf(cases, count) {
  const rates = {};
  for (const [name, run] of Object.entries(cases)) {
    const start = performance.now();
    await run();
    rates[name] = (1000 * count) / (performance.now() - start);
  }
  return rates;
}

/** For each round, the tokens a second of every case. All get the same tokens, and a first round warms them up. */
export function measureRates(scheme, { rounds, tokensPerRound }) {
  return withOrigins(scheme, [0, 1, 2], async (issuer, origins) => {
    const publicKey = privacyPassKey(issuer.publicKey);
    const pools = await Promise.all(
      [1, 2].map((workers) => VerifierPool.create({ workers, maxQueue: tokensPerRound })),
    );
    const results = [];
    for (let round = 0; round <= rounds; round++) {
      const tokens = await makeTokens(issuer, tokensPerRound);
      const requests = tokens.map(toRequest);
      const inPool = (pool) =>
        Promise.all(tokens.map((token) => pool.verify({ publicKey, ...token }).then(accepted)));
      const cases = {
        verify: () => tokens.map((token) => accepted(publicKey.verify(token))),
        'pool, 1 worker': () => inPool(pools[0]),
        'pool, 2 workers': () => inPool(pools[1]),
        'HTTP, no pool': () => sendAll(origins[0], requests),
        'HTTP, 1 worker': () => sendAll(origins[1], requests),
        'HTTP, 2 workers': () => sendAll(origins[2], requests),
      };
      results.push(await ratesOf(cases, tokensPerRound));
    }
    await Promise.all(pools.map((pool) => pool.close()));
    return results.slice(1);
  });
}

/** The memory of an origin with two workers, after each step. */
export function measureMemory(scheme, { steps, tokensPerStep, onStep }) {
  return withOrigins(scheme, [2], async (issuer, [origin]) => {
    const samples = [];
    for (let step = 1; step <= steps; step++) {
      await sendAll(origin, (await makeTokens(issuer, tokensPerStep)).map(toRequest));
      samples.push({ redemptions: step * tokensPerStep, ...(await origin.memory()) });
      onStep?.(samples.at(-1));
    }
    return samples;
  });
}
