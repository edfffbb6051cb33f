// The demo's JSON bodies and addresses, sent to a server of this target's own on loopback.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { IssuerPublicKey } from 'pqveil/blind';
import { Ring } from 'pqveil/ring';
import { SigningKey } from 'pqveil/sign';
import { createApp } from '../../web-demo/server/app.ts';
import { listen } from '../../web-demo/server/listen.ts';
import { SECTIONS } from '../../web-demo/server/sections.ts';
import { createThresholdApi } from '../../web-demo/server/threshold/api.ts';
import { proofOptions, statementOf } from '../../web-demo/shared/proof.ts';
import { signedPart } from '../../web-demo/shared/ring.ts';
import { gateContext } from '../../web-demo/shared/wallet.ts';
import { mutateJson, textMutator } from '../fuzz/mutations.js';

const base64 = (bytes) => Buffer.from(bytes).toString('base64');
const random = (length) => crypto.getRandomValues(new Uint8Array(length));

/** No party's process may start here. */
const APIS = {
  ...SECTIONS,
  threshold: (options) => createThresholdApi({ ...options, signal: AbortSignal.abort() }),
};

/** `ask(path, body)` gives the answer's JSON, or `false` for a refusal. Any other failure is a fault. */
async function serving(section) {
  const [folder, life] = [mkdtempSync(join(tmpdir(), 'pqveil-demo-data-')), new AbortController()];
  const app = createApp({
    page: new Map(),
    sections: { [section]: APIS[section] },
    folder,
    signal: life.signal,
  });
  const server = await listen(app, 0);
  async function ask(path, body, type = 'application/json') {
    const init = body === undefined ? {} : { method: 'POST', body, headers: { 'content-type': type } };
    const response = await fetch(`${server.url}/api/${section}/${path}`, init);
    const text = await response.text();
    assert(response.status < 500, `The server answered ${response.status}: ${text}`);
    return response.ok && JSON.parse(text);
  }
  async function close() {
    await server.close();
    life.abort();
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
  return { ask, close };
}

/** `prepare(ask)` gives the `samples` as objects, and a `check` of their text. */
const bodies = (name, section, cases, prepare) => ({
  name: `the demo's ${name}`,
  cases,
  async prepare() {
    const { ask, close } = await serving(section);
    const { samples, check } = await prepare(ask);
    return { samples: samples.map((sample) => JSON.stringify(sample)), mutate: mutateJson, check, close };
  },
});

async function issuerRequest(ask, noun) {
  const publicKey = await IssuerPublicKey.fromText((await ask('issuer/keys'))[noun]);
  const pending = publicKey.request({ message: random(32), tracing: noun === 'ticket' });
  return { pending, body: { keyId: publicKey.keyId, request: base64(pending.request), name: 'A name' } };
}

async function tickets(ask) {
  const { body } = await issuerRequest(ask, 'ticket');
  return {
    samples: [body],
    async check(text) {
      if (!(await ask('issuer/tickets', text))) return false;
      const { keyId, name } = JSON.parse(text);
      assert(keyId === body.keyId && [...name].length <= 140);
    },
  };
}

async function vouchers(ask) {
  const { keyId, request } = (await issuerRequest(ask, 'voucher')).body;
  return {
    samples: [{ keyId, request }],
    async check(text) {
      if (!(await ask('issuer/vouchers', text))) return false;
      assert.equal(JSON.parse(text).keyId, keyId);
    },
  };
}

/**
 * A nonce is good once, and a stale one would end every case early. So the sample spends its own, and each mutation
 * gets a new one, which its proof does not answer.
 */
function withNonces(ask, path, samples, nonces, newNonce) {
  return {
    samples,
    async check(text, index) {
      if (text === JSON.stringify(samples[index])) return ask(path, text);
      // A splice can hold another sample whole, which would get its first answer.
      const anyNonce = new RegExp(nonces.join('|'), 'g');
      assert.equal(await ask(path, text.replace(anyNonce, await newNonce())), false);
      return false;
    },
  };
}

async function entries(ask) {
  const { pending, body } = await issuerRequest(ask, 'ticket');
  const { response } = await ask('issuer/tickets', JSON.stringify(body));
  const ticket = pending.finalize(Buffer.from(response, 'base64'));
  const newNonce = async () => (await ask('gates/north/nonce', JSON.stringify({ keyId: body.keyId }))).nonce;
  const nonce = await newNonce();
  const context = gateContext('north', nonce);
  const sample = {
    keyId: body.keyId,
    message: base64(ticket.message),
    context,
    token: base64(ticket.show({ context })),
  };
  return withNonces(ask, 'gates/north/enter', [sample], [nonce], newNonce);
}

async function proofs(ask) {
  const secret = random(8);
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', secret));
  const statement = await statementOf(secret.length, digest);
  const newNonce = async () => (await ask('nonce', '')).nonce;
  const nonces = [await newNonce(), await newNonce()];
  const samples = ['vole', 'zkbpp'].map((backend, at) => {
    const proof = base64(statement.prove({ secrets: [secret], ...proofOptions(backend, nonces[at]) }));
    return { length: secret.length, digest: base64(digest), backend, nonce: nonces[at], proof };
  });
  return withNonces(ask, 'verify', samples, nonces, newNonce);
}

async function posts(ask) {
  const group = await ask('group');
  const [ring, key] = [await Ring.fromText(group.ring), await SigningKey.fromText(group.secretKeys[0])];
  const words = { id: crypto.randomUUID(), text: 'A post' };
  return {
    samples: [{ ...words, ringId: ring.id, signature: base64(ring.sign({ key, ...signedPart(words) })) }],
    async check(text) {
      const answer = await ask('board', text);
      assert.equal((await ask('board')).length, 1, 'Only the sample may be posted.');
      return answer;
    },
  };
}

async function signatures(ask) {
  const { secp256k1 } = await import('@noble/curves/secp256k1.js');
  const secret = random(32);
  const sample = {
    message: 'An order',
    signature: base64(secp256k1.sign(Buffer.from('An order'), secret)),
    publicKey: base64(secp256k1.getPublicKey(secret)),
  };
  return {
    samples: [sample],
    async check(text) {
      if (!(await ask('verify', text)).isValid) return false;
      const { message, signature, publicKey } = JSON.parse(text);
      assert.deepEqual({ message, signature, publicKey }, sample);
    },
  };
}

/** A body that is read before any token or showing is asked for. Each case has a new id, or it would get the first answer. */
const requests = (name, section, path, fields) =>
  bodies(name, section, 0, (ask) => ({
    samples: [{ id: 'ID', ...fields }],
    async check(text) {
      const id = crypto.randomUUID();
      await ask(`${path}?id=${id}`, text.replace('"ID"', `"${id}"`));
    },
  }));

/** A case only has to be answered without a fault. */
const addresses = (name, section, start, sample, ...request) => ({
  name: `the demo's ${name}`,
  cases: 0,
  async prepare() {
    const { ask, close } = await serving(section);
    const mutate = textMutator(['%', '%00', '%ff', '%ed%a0%80', '&', '=', '+', '__proto__']);
    return {
      samples: [sample],
      mutate,
      close,
      check: async (text) => void (await ask(start + text, ...request)),
    };
  },
});

export const targets = [
  bodies('ticket request', 'wallet', 10, tickets),
  bodies('voucher request', 'wallet', 10, vouchers),
  bodies('gate entry', 'wallet', 0, entries),
  bodies('ring post', 'ring', 0, posts),
  bodies('proof', 'proof', 0, proofs),
  bodies('ECDSA signature', 'threshold', 0, signatures),
  bodies('order to the servers', 'threshold', 0, (ask) => ({
    samples: [{ action: 'stop' }],
    check: (text) => ask('servers', text),
  })),
  requests('note', 'wallet', 'board/notes', { note: 'A note' }),
  requests('forum post', 'cards', 'post', { text: 'A post', session: crypto.randomUUID() }),
  requests('new poll', 'polls', 'open', { question: 'Tea?', choices: ['Yes', 'No'] }),
  addresses('page of notes', 'wallet', 'board/notes?', 'before=20'),
  addresses('trace', 'wallet', 'gates/traces/0', 'ab'.repeat(32)),
  addresses('buyer', 'wallet', 'issuer/buyers/0', 'ab'.repeat(32)),
  addresses('account to enrol', 'password', 'key?', 'account=%C3%89mile'),
  addresses('account', 'password', 'oprf?', 'account=%C3%89mile', 'a query', 'application/octet-stream'),
];

/** Its adapter replaces the global Request and Response, which other targets' handlers use. */
export const runsLast = true;
