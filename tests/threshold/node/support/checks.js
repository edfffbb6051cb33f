import { once } from 'node:events';
import { connect } from 'node:net';
import { secp256k1 } from '@noble/curves/secp256k1.js';
import { expect } from 'vitest';
import { HOST } from './processes.js';

export const digest = new Uint8Array(32).fill(7);
export const signing = { operation: 'sign', users: ['alice'], digests: [digest] };

export function expectSigned({ signatures: [{ signature }] }, publicKey) {
  expect(secp256k1.verify(signature, digest, publicKey, { prehash: false })).toBe(true);
}

export function expectFailure(promise, code, peer, message = /./) {
  const expected = { name: 'PqveilError', code, message: expect.stringMatching(message) };
  return expect(promise).rejects.toMatchObject(peer === undefined ? expected : { ...expected, peer });
}

/** A call as it travels. */
export function callText(credential, changes, id = crypto.getRandomValues(Buffer.alloc(16))) {
  const request = { operation: 'public-key', users: ['YWxpY2U'] };
  return JSON.stringify({ version: 1, id: id.toString('base64url'), credential, request, ...changes });
}

export const portOf = ({ url }) => Number(new URL(url).port);

/** Sends plain text, and gives all that comes back before the server hangs up. */
export async function exchange(port, text) {
  let received = '';
  const socket = connect(port, HOST).on('data', (piece) => {
    received += piece;
  });
  socket.write(text);
  await once(socket, 'close').catch(() => {});
  return received;
}
