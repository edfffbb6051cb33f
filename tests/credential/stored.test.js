import { Credential, HolderSecret, IssuerKey, IssuerPublicKey, PendingCredential } from 'pqveil/credential';
import { expect, test } from 'vitest';
import { expectRedacted, flipped, refusal } from '../support/checks.js';
import { ATTRIBUTES, SCHEMA } from './support/api.js';

const name = 'id.example';
const issuer = await IssuerKey.generate({ name, schema: SCHEMA });
const { publicKey } = issuer;
const secret = await HolderSecret.generate();
const context = 'session 1';
const pending = publicKey.request({ secret, attributes: ATTRIBUTES, context });
const terms = { attributes: ATTRIBUTES, holderId: pending.holderId, context };
const response = issuer.issue(pending.request, terms);
const credential = pending.finalize(response);
/** The same issuer's next key, in the other scheme. */
const rotated = await IssuerKey.generate({ name, schema: SCHEMA, scheme: 'uov-balanced' });

const policy = { disclose: ['city'] };

test('what is stored is read back, and goes on working', async () => {
  const key = await IssuerKey.fromText(issuer.toText());
  const read = await IssuerPublicKey.fromText(key.publicKey.toText(), { schema: SCHEMA });
  expect([read.keyId, read.name, read.scheme, rotated.scheme]).toEqual([
    publicKey.keyId,
    name,
    'uov-fast',
    'uov-balanced',
  ]);
  const waiting = await PendingCredential.fromBytes(pending.toBytes(), { publicKey: read });
  expect([waiting.request, waiting.holderId]).toEqual([pending.request, pending.holderId]);
  const copy = await Credential.fromBytes(waiting.finalize(response).toBytes(), { publicKey: read });
  expect(publicKey.verify({ ...copy.show({ policy }), policy })).toBe(true);
});

test('what is stored is refused as another kind, under another key, or damaged', async () => {
  await refusal(() => Credential.fromBytes(pending.toBytes(), { publicKey }), 'wrong-kind');
  await refusal(
    () => Credential.fromBytes(credential.toBytes(), { publicKey: rotated.publicKey }),
    'wrong-scheme',
  );
  await refusal(
    () => Credential.fromBytes(flipped(credential.toBytes(), 8 * 40), { publicKey }),
    'malformed',
  );
  await refusal(() => HolderSecret.fromBytes(flipped(secret.toBytes(), 8 * 9)), 'malformed');
});

test('a secret serves the issuer of its first request, and no other', async () => {
  const other = await IssuerKey.generate({ name: 'other.example', schema: {} });
  const fresh = await HolderSecret.generate();
  await refusal(() => publicKey.request({ secret: fresh, attributes: {} }), 'invalid-argument');
  expect([fresh.issuer, (await HolderSecret.fromBytes(secret.toBytes())).issuer]).toEqual([undefined, name]);
  await refusal(
    () => other.publicKey.request({ secret, attributes: {} }),
    'wrong-key',
    /one for each issuer/,
  );
});

test('secrets print as redacted, give out copies, and are unusable once disposed of', async () => {
  const holders = {
    IssuerKey: await IssuerKey.fromBytes(issuer.toBytes()),
    HolderSecret: await HolderSecret.fromBytes(secret.toBytes()),
    PendingCredential: await PendingCredential.fromBytes(pending.toBytes(), { publicKey }),
    Credential: pending.finalize(response),
  };
  for (const [className, holder] of Object.entries(holders)) {
    expectRedacted(holder, className);
    holder.toBytes().fill(0);
    expect(holder.toBytes().some(Boolean)).toBe(true);
    holder.dispose();
    await refusal(() => holder.toBytes(), 'disposed');
  }
  await refusal(() => holders.Credential.attributes, 'disposed');
  await refusal(() => holders.Credential.show({ policy: {} }), 'disposed');
  await refusal(
    () => publicKey.request({ secret: holders.HolderSecret, attributes: ATTRIBUTES }),
    'disposed',
  );
  expect(pending.attributes).toEqual(ATTRIBUTES);
});
