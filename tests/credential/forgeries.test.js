// The shipped WebAssembly and the addon against the plain reference's honest and cheating holders. The reference prints a
// forgery only once its own verifier, with one defence taken out, has accepted it.

import { BalanceKey, IssuerKey, IssuerPublicKey } from 'pqveil/credential';
import { describe, expect, test } from 'vitest';
import { showingJob, spendJob } from '../../dist/pool/jobs.js';
import { nativeVerdict } from '../support/native.js';
import { referenceCases } from '../support/reference-cases.js';

const casesOf = referenceCases('credential', [
  'keyId',
  'holderId',
  'tag',
  'amount',
  'scope',
  'epoch',
  'limit',
]);

const BALANCE_FAST = 122;
const DAY_ZERO = Date.parse('0001-01-01');
const DAY = 86_400_000;

async function readKey({ publicKey, secretKey }) {
  if (!secretKey) return { publicKey: await IssuerPublicKey.fromBytes(publicKey) };
  return (secretKey[2] === BALANCE_FAST ? BalanceKey : IssuerKey).fromBytes(secretKey);
}

const keys = new Map();
for (const [keyId, entry] of casesOf('key')) keys.set(keyId, await readKey(entry));

function decode(type, bytes) {
  const number = bytes.reduceRight((sum, byte) => 256n * sum + BigInt(byte), 0n);
  if (type === 'boolean') return number === 1n;
  if (type === 'date') return new Date(DAY_ZERO + Number(number) * DAY).toISOString().slice(0, 10);
  if (Array.isArray(type)) return type[number];
  return type.string ? new TextDecoder().decode(bytes) : number;
}

/** A case's key, and its fields of the form `group:attribute` as the API takes them. */
function termsOf({ keyId, scope, epoch, limit, ...fields }) {
  const key = keys.get(keyId);
  const [values, where] = [{ attributes: {}, disclosed: {} }, {}];
  for (const [field, bytes] of Object.entries(fields)) {
    const [group, name] = field.split(':');
    if (name === undefined) continue;
    const value = decode(key.publicKey.schema[name], bytes);
    if (group in values) {
      values[group][name] = value;
    } else {
      where[name] ??= {};
      where[name][group] = group === 'oneOf' ? [...(where[name].oneOf ?? []), value] : value;
    }
  }
  const policy = { disclose: Object.keys(values.disclosed), where };
  if (limit) policy.rateLimit = { scope, epoch, limit: Number(limit) };
  else if (scope) policy.pseudonym = { scope };
  return { key, policy, ...values };
}

function isAnswered(issue) {
  try {
    return issue().length > 0;
  } catch (error) {
    if (error.code === 'invalid-request') return false;
    throw error;
  }
}

/** What the key's `method` says, which the addon must say too. */
function verdictOf({ publicKey }, method, jobOf, options) {
  const verdict = publicKey[method](options);
  expect(nativeVerdict(jobOf, { publicKey, ...options })).toBe(verdict);
  return verdict;
}

const accepts = {
  request: ({ message, holderId, context }, { key, attributes }) =>
    isAnswered(() => key.issue(message, { attributes, holderId, context })),
  showing: ({ message, tag, context }, { key, policy, disclosed }) =>
    verdictOf(key, 'verify', showingJob, {
      token: message,
      policy,
      disclosed,
      tag: tag || undefined,
      context,
    }),
  purchase: ({ message, amount, context }, { key, attributes }) =>
    isAnswered(() => key.issue(message, { amount: Number(amount), attributes, context })),
  spend: ({ message, context }, { key, policy }) =>
    verdictOf(key, 'verifySpend', spendJob, { spend: message, policy, context }),
};

test("each key has the reference's id", () => {
  expect([...keys.values()].map((key) => key.publicKey.keyId)).toEqual([...keys.keys()]);
});

describe.each(Object.keys(accepts))("the reference's %s", (kind) => {
  test.each(casesOf(kind))('is accepted: %s', (_, entry) => {
    expect(accepts[kind](entry, termsOf(entry))).toBe(true);
  });

  test.each(casesOf(`forged ${kind}`))('is refused: %s', (_, entry) => {
    expect(accepts[kind](entry, termsOf(entry))).toBe(false);
  });
});
