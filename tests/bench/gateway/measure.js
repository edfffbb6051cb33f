// The command itself, with one worker and SQLite, between a load and a back end that both cost next to nothing.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { IssuerKey } from 'pqveil/blind';
import { VerifierPool } from 'pqveil/pool';
import { privacyPassKey } from 'pqveil/privacy-pass';
import { root } from '../../../scripts/lib/paths.js';
import { makeTokens, NAMES } from '../../stores/support/tokens.js';
import { accepted } from '../cases.js';
import { sendAll, toRequest } from '../redemption/load.js';
import { ratesOf } from '../redemption/measure.js';

const BIN = join(root, 'dist/cli/main.js');

/** The requests have no body, so each ends at its blank line. */
function answerAll(socket) {
  let unanswered = '';
  socket.setEncoding('latin1').on('error', () => {});
  socket.on('data', (piece) => {
    const heads = (unanswered + piece).split('\r\n\r\n');
    unanswered = heads.pop();
    socket.write('HTTP/1.1 204 No Content\r\n\r\n'.repeat(heads.length));
  });
}

async function withGateway(scheme, body) {
  const folder = mkdtempSync(join(tmpdir(), 'pqveil-bench-'));
  const keys = join(folder, 'keys');
  const made = JSON.parse(
    execFileSync(process.execPath, [BIN, 'rotate', keys, '--scheme', scheme, '--json']),
  );
  const issuer = await IssuerKey.fromText(readFileSync(join(keys, `${made.keys[0].keyId}.key`), 'utf8'));
  const upstream = createServer({ noDelay: true }, answerAll).listen(0, '127.0.0.1');
  await once(upstream, 'listening');
  const flags = {
    upstream: `http://127.0.0.1:${upstream.address().port}`,
    keys,
    'issuer-name': NAMES.issuerName,
    'origin-name': NAMES.originNames[0],
    workers: 1,
    port: 0,
    'admin-port': 0,
  };
  const words = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
  const child = spawn(process.execPath, [BIN, 'serve', 'gateway', '--json', ...words], {
    env: { ...process.env, PQVEIL_POSTGRES_URL: undefined },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  try {
    const { url, adminUrl, engine, error } = JSON.parse(await once(createInterface(child.stdout), 'line'));
    if (error) throw new Error(error.message);
    return await body(issuer, { port: Number(new URL(url).port), adminUrl, engine });
  } finally {
    child.kill();
    await exited;
    upstream.close();
    rmSync(folder, { recursive: true });
  }
}

/**
 * For each round, the tokens a second of a worker by itself and behind the gateway. Both get the same tokens, and use
 * the addon if it is installed. Node goes on compiling the gateway's code for its first few thousand requests.
 */
export function measureRates(scheme, { rounds, warmUps, tokensPerRound }) {
  return withGateway(scheme, async (issuer, gateway) => {
    const publicKey = privacyPassKey(issuer.publicKey);
    const pool = await VerifierPool.create({ workers: 1, maxQueue: tokensPerRound });
    const results = [];
    while (results.length < warmUps + rounds) {
      const tokens = await makeTokens(issuer, tokensPerRound);
      const requests = tokens.map(toRequest);
      const cases = {
        'bare worker': () =>
          Promise.all(tokens.map((token) => pool.verify({ publicKey, ...token }).then(accepted))),
        gateway: () => sendAll(gateway, requests),
      };
      results.push(await ratesOf(cases, tokensPerRound));
    }
    await pool.close();
    return { engine: gateway.engine, rates: results.slice(warmUps) };
  });
}

/** The gateway's resident bytes after each step, as its metrics give them. No collection is forced. */
export function measureMemory(scheme, { requests, tokensPerStep, onStep }) {
  return withGateway(scheme, async (issuer, gateway) => {
    const samples = [];
    for (let done = 0; done < requests; ) {
      const tokens = await makeTokens(issuer, Math.min(tokensPerStep, requests - done));
      await sendAll(gateway, tokens.map(toRequest));
      done += tokens.length;
      const metrics = await (
        await fetch(`${gateway.adminUrl}/metrics`, { headers: { connection: 'close' } })
      ).text();
      samples.push({ done, rss: Number(/^process_resident_memory_bytes (\d+)$/m.exec(metrics)[1]) });
      onStep?.(done);
    }
    return samples;
  });
}
