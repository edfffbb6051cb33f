// A backup's envelope, and the JSON inside it. The wallet needs a browser, so these call its parsers directly.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { decodeContents, encodeContents } from '../../dist/wallet/backup-contents.js';
import { seal, unseal } from '../../dist/wallet/backup-format.js';
import { join, mutateBytes, mutateJson } from '../fuzz/mutations.js';
import { assertSame } from '../fuzz/oracles.js';

const PASSPHRASE = 'a passphrase';
const [keyId, issuer, state] = ['ab'.repeat(32), 'issuer.example', new Uint8Array(40).fill(9)];
const credential = { id: 'one', kind: 'privacy-pass', issuer, keyId, originNames: ['site.example'], state };
const held = {
  id: 'five',
  issuer,
  keyId,
  state,
  attributes: [
    ['born', '2001-02-03'],
    ['tier', 3],
    ['points', 2n ** 60n],
  ],
};
const [secretId, scope, epoch] = ['six', 'site.example', 'day:2027-01-31T00'];

const CONTENTS = {
  createdAt: 1,
  leftOut: { pending: 0, unshown: 2 },
  issuers: [{ issuer, url: `https://${issuer}`, keyIds: [keyId] }],
  issuerKeys: [
    {
      keyId,
      scheme: 'mayo1-fast',
      text: 'a key',
      format: 2,
      tracing: false,
      expiresAt: 4,
      place: 0,
      sizes: { request: 1, response: 2, token: 3 },
    },
  ],
  credentials: [
    { ...credential, status: 'ready' },
    { ...credential, id: 'two', kind: 'blind', status: 'taken', taken: { at: 2, context: state } },
  ],
  spent: ['three'],
  spentByKey: [{ keyId, ids: ['four'] }],
  signingKeys: [{ keyId, label: 'mine', scheme: 'am2', publicKey: 'a key', createdAt: 3, secret: state }],
  cardPins: [
    { kind: 'card', issuer, url: `https://${issuer}/`, keys: [{ keyId, scheme: 'uov-fast', text: 'a key' }] },
  ],
  secrets: [{ id: secretId, issuer, rank: 0, secret: state }],
  cards: [{ ...held, secretId, issuedAt: 5 }],
  counters: [
    {
      id: JSON.stringify([secretId, scope, epoch]),
      secretId,
      scope,
      epoch,
      limit: 5,
      used: [1, 4],
      endsAt: 6,
    },
  ],
  balances: [{ ...held, amount: 70, pending: 5, order: 'first', draftIds: ['seven'], boughtAt: 7 }],
  drafts: [{ id: 'eight', issuer, order: 'second', state }],
  memberKeys: [{ keyId: 'nine', label: 'Club', publicKey: 'a key', createdAt: 8, secret: state }],
  ballots: [
    {
      id: 'nine/ten',
      pollId: 'ten',
      keyId: 'nine',
      origin: 'https://club.example',
      url: 'https://club.example/ballots',
      question: 'When?',
      choice: 'Now',
      tag: 'eleven',
      createdAt: 9,
      outcome: 'unconfirmed',
      line: 'a ballot',
    },
  ],
};

/** Mends the length and the checksum, so that each case may cost a key derivation. */
function mutateMended(random, sample) {
  const body = Buffer.from(mutateBytes(random, sample.subarray(0, -32), [sample]));
  if (body.length >= 22) body.writeUInt32BE(body.length + 32, 18);
  return join(body, createHash('sha256').update(body).digest());
}

const envelope = (mutate) => async () => {
  const backup = await seal(CONTENTS, PASSPHRASE);
  return {
    samples: [backup],
    mutate,
    async check(bytes) {
      await unseal(new Uint8Array(bytes), PASSPHRASE);
      assertSame(bytes, backup);
    },
  };
};

export const targets = [
  { name: 'wallet backup', cases: 0, prepare: envelope(mutateBytes) },
  { name: 'wallet backup with a mended checksum', cases: 0, prepare: envelope(mutateMended) },
  ...[1, 2].map((version) => ({
    name: `wallet backup's contents, version ${version}`,
    cases: 50,
    prepare: () => ({
      samples: [Buffer.from(encodeContents(CONTENTS)).toString()],
      mutate: mutateJson,
      check(json) {
        const contents = decodeContents(Buffer.from(json), version);
        assert.deepEqual(decodeContents(encodeContents(contents), 2), contents);
      },
    }),
  })),
];
