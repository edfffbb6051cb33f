import assert from 'node:assert/strict';
import { BalanceKey, IssuerKey, PendingBalance, PendingCredential } from 'pqveil/credential';
import { coreOf } from '../../dist/credential/key-core.js';
import { checkPolicy } from '../../dist/credential/policy.js';
import { readFixture } from '../support/fixtures.js';
import { ATTRIBUTES, POLICY, SPEND_POLICY, TERMS } from './support/card.js';
import { CONTEXT as context, STORED_CARDS, STORED_COUNTER } from './support/stored.js';

export const title = 'Many-show credentials and balances';
export const pages = ['formats/credentials.md'];
export const fixtures = ['credential-uov', 'credential-balance'];
export const about = `A fixture has the secrets, the stored states and the responses, and a credential's has its \`token\` and \`rateTag\`. The
\`-inputs\` file of its name adds the public key, the requests and what both sides agreed on, with the policy's encoding.`;

const encodePolicy = (publicKey, policy) => checkPolicy(coreOf(publicKey), policy).bytes;

async function cardInputs({ name, moreAttributes }) {
  const { text, bytes } = readFixture(name);
  const { publicKey } = await IssuerKey.fromText(text.secretKey);
  const attributes = { ...ATTRIBUTES, ...moreAttributes };
  const claim = { policy: POLICY, disclosed: { tier: attributes.tier }, context };
  assert.ok(publicKey.verify({ ...claim, token: bytes.token, tag: text.rateTag }));
  const { request } = await PendingCredential.fromBytes(bytes.pending, { publicKey });
  return {
    text: { schema: publicKey.schema, attributes, ...claim, counter: STORED_COUNTER },
    bytes: { publicKey: publicKey.toBytes(), request, policy: encodePolicy(publicKey, POLICY) },
  };
}

async function balanceInputs() {
  const { text, bytes } = readFixture('credential-balance-fast');
  const { publicKey } = await BalanceKey.fromText(text.secretKey);
  const requestOf = async (state) => (await PendingBalance.fromBytes(state, { publicKey })).request;
  const [purchase, spend] = [await requestOf(bytes.purchase), await requestOf(bytes.spending)];
  assert.ok(publicKey.verifySpend({ spend, policy: SPEND_POLICY, context }));
  return {
    text: { schema: publicKey.schema, ...TERMS, policy: SPEND_POLICY, context },
    bytes: { publicKey: publicKey.toBytes(), purchase, spend, policy: encodePolicy(publicKey, SPEND_POLICY) },
  };
}

export const made = {
  ...Object.fromEntries(STORED_CARDS.map((card) => [`${card.name}-inputs`, () => cardInputs(card)])),
  'credential-balance-fast-inputs': balanceInputs,
};
