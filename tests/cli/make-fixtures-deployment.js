// node make-deployment.js v1|v2 [PACKAGE]
// Adds what a running issuer and verifier leave behind, as the built package in PACKAGE writes it: the key folder, the
// database with one token spent, and a token that is not. A fixture that exists is never written again.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { root } from '../../scripts/lib/paths.js';
import { addFixture } from '../support/fixtures.js';

const [version, packageRoot = root] = process.argv.slice(2);
const main = resolve(packageRoot, 'dist/cli/main.js');
const { createClient } = await import(pathToFileURL(resolve(packageRoot, 'dist/privacy-pass/index.js')));
const cwd = mkdtempSync(join(tmpdir(), 'pqveil-fixture-'));
const pqveil = (line) => execFileSync(process.execPath, [main, ...line.split(' ')], { cwd });
const read = (name) => readFileSync(join(cwd, name), 'utf8');

async function serve(line) {
  const child = spawn(process.execPath, [main, ...`serve ${line} --keys . --port 0 --json`.split(' ')], {
    cwd,
  });
  const [first] = await once(createInterface(child.stdout), 'line');
  return { ...JSON.parse(first), stop: () => child.kill() && once(child, 'exit') };
}

if (version === 'v2') {
  pqveil('keygen issuer --out issuer');
  pqveil('keygen issuer --tracing --out tracing');
  pqveil('keygen signing --out signing');
  pqveil('rotate . --tracing --lifetime 99999d');
  pqveil('rotate . --no-tracing --start-in 0 --lifetime 99999d --overlap 99999d');
} else {
  pqveil('rotate . --lifetime 99999d');
}
// Dated back, so that the statuses do not depend on this machine's clock.
writeFileSync(
  join(cwd, 'schedule.json'),
  read('schedule.json').replace(/"20\d\d-[^"]*Z"/g, '"2024-01-01T00:00:00.000Z"'),
);
const text = Object.fromEntries(readdirSync(cwd).map((name) => [name, read(name)]));

const issuer = await serve('issuer --open');
const verifier = await serve('verifier --issuer-name issuer.example --origin-name site.example');
const bytes = {};
const bytesOf = async (message) => new Uint8Array(await message.clone().arrayBuffer());
for (const name of ['spent', 'unspent']) {
  await createClient({
    issuers: [{ url: issuer.url, name: 'issuer.example', ...(version === 'v2' && { trustDirectory: true }) }],
    batchSize: 1,
    async fetch(...given) {
      const request = new Request(...given);
      const sent = await bytesOf(request);
      if (request.url.startsWith(issuer.url)) {
        const response = await fetch(request);
        if (request.method === 'GET') bytes.directory = await bytesOf(response);
        else Object.assign(bytes, { request: sent, response: await bytesOf(response) });
        return response;
      }
      if (request.method === 'GET') {
        const response = await fetch(verifier.url);
        bytes.challengeHeader = Buffer.from(response.headers.get('www-authenticate'));
        return response;
      }
      bytes[name] = sent;
      const { method, headers } = request;
      if (name === 'spent')
        assert.equal((await fetch(verifier.url, { method, headers, body: sent })).status, 204);
      return new Response();
    },
  })('https://site.example/');
}
await Promise.all([issuer.stop(), verifier.stop()]);
bytes.database = readFileSync(join(cwd, version === 'v1' ? '' : 'verifier', 'spent-tokens.sqlite'));
addFixture('deployment', { text, bytes }, version);
rmSync(cwd, { recursive: true });
