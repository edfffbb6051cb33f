// Blind credentials, beside blind RSA.

import { RSABSSA } from '@cloudflare/blindrsa-ts';
import { IssuerKey } from 'pqveil/blind';
import { accepted, newMessage } from '../bench/cases.js';
import { firstCall } from '../bench/first-call.js';
import { createCases } from './support/bench-subjects.js';

/** A MAYO1 public key and a signature. */
const HOLDER_KEY_BYTES = 1_456 + 464;

const nodeCrypto = globalThis.process?.getBuiltinModule('node:crypto');

/** A tracing key's token has no holder key, so it has the size and the cost of a Privacy Pass token's proof. */
function pqveil(scheme, targets, { tracing = false } = {}) {
  // Request and response stay under 520 bytes, and a stored credential under 700.
  const size = { ...targets.size, 'request + response': 519, credential: 699 };
  async function create() {
    const { operations, sizes } = await createCases(scheme, { tracing });
    return {
      sizes,
      operations: { ...operations, ...(targets.time?.['first call'] && (await firstVerification(scheme))) },
    };
  }
  return {
    name: tracing ? `${scheme}, no holder key` : scheme,
    ours: true,
    targets: { ...targets, size },
    create,
  };
}

async function firstVerification(scheme) {
  const [key, message] = [await IssuerKey.generate({ scheme }), newMessage()];
  const pending = key.publicKey.request({ message });
  const showing = { token: pending.finalize(key.issue(pending.request)).show(), message };
  const code = `const key = await pqveil.IssuerPublicKey.fromText(input.key);
    if (!key.verify(input.showing)) throw new Error('The token was refused.');`;
  return firstCall(subpath, code, { key: key.publicKey.toText(), showing });
}

async function blindRsaRequest() {
  const rsa = RSABSSA.SHA384.PSS.Deterministic();
  const keys = await rsa.generateKey({ modulusLength: 2048, publicExponent: Uint8Array.of(1, 0, 1) });
  const message = newMessage();
  return { rsa, message, ...keys, ...(await rsa.blind(keys.publicKey, message)) };
}

const blindRsa = {
  name: 'blind RSA-2048, @cloudflare/blindrsa-ts',
  async create() {
    const { rsa, message, publicKey, privateKey, blindedMsg, inv } = await blindRsaRequest();
    const response = await rsa.blindSign(privateKey, blindedMsg);
    const token = await rsa.finalize(publicKey, message, response, inv);
    return {
      operations: {
        request: { prepare: newMessage, run: (message) => rsa.blind(publicKey, message) },
        issue: { run: () => rsa.blindSign(privateKey, blindedMsg) },
        'finalize + show': { run: () => rsa.finalize(publicKey, message, response, inv) },
        verify: { run: async () => accepted(await rsa.verify(publicKey, token, message)) },
      },
      sizes: {
        token: token.length,
        request: blindedMsg.length,
        response: response.length,
        'public key': (await crypto.subtle.exportKey('spki', publicKey)).byteLength,
      },
    };
  },
};

/** The library signs with JavaScript big integers. A real issuer would use raw RSA from OpenSSL. */
const blindRsaNativeIssuer = {
  name: 'blind RSA-2048, issued through node:crypto',
  async create() {
    const { rsa, message, publicKey, privateKey, blindedMsg, inv } = await blindRsaRequest();
    const key = { key: nodeCrypto.KeyObject.from(privateKey), padding: nodeCrypto.constants.RSA_NO_PADDING };
    const issue = () => nodeCrypto.privateDecrypt(key, blindedMsg);
    accepted(await rsa.verify(publicKey, await rsa.finalize(publicKey, message, issue(), inv), message));
    return { operations: { issue: { run: issue } } };
  },
};

export const title = 'Blind credentials';
export const hasFloors = true;
export const charted = 'verify';
export const downloadTarget = 78_000;
export const subpath = 'pqveil/blind';
export const summarySizes = ['token'];

export const subjects = [
  pqveil('mayo1-fast', {
    time: {
      'request, finalize + show': 4.6,
      'load, prepared show': 1,
      issue: 0.3,
      verify: 2.2,
      'first call': 25,
    },
    size: { token: 12_400 },
    memory: 8,
  }),
  pqveil('mayo1-fast', { time: { verify: 2 }, size: { token: 10_400 } }, { tracing: true }),
  pqveil('mayo1-balanced', { time: { verify: 7 }, size: { token: 8_800 + HOLDER_KEY_BYTES } }),
  pqveil('mayo1-short', { time: { verify: 32 }, size: { token: 7_000 + HOLDER_KEY_BYTES }, memory: 24 }),
  pqveil('uov-fast', { size: { token: 4_700 + HOLDER_KEY_BYTES } }),
  pqveil('uov-fast', { time: { verify: 1.4 }, size: { token: 4_700 } }, { tracing: true }),
  blindRsa,
  ...(nodeCrypto ? [blindRsaNativeIssuer] : []),
];

export const baselines = {
  note: `Not measured here: the PoMFRIT authors' native AVX2 code on a Zen 5 core, where Y was 1.6 ms.
"Repaired" is that code with an accidental table copy removed and MAYO optimised.`,
  rows: [
    {
      name: 'One-More 128f, as published',
      times: { request: [1.0, 0.6], issue: [5.5, 3.4], show: [50, 31], verify: [48, 30] },
    },
    {
      name: 'One-More 128f, repaired',
      times: { request: [0.9, 0.5], issue: [1.7, 1.0], show: [9.8, 6.1], verify: [9.4, 5.9] },
    },
    {
      name: 'One-More 128s, repaired',
      times: { request: [48, 30], issue: [1.7, 1.1], show: [10, 6.5], verify: [61, 38] },
    },
  ],
};
