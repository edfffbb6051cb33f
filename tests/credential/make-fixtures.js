// A public key has 95 kB, so its id, which is its SHA-256, and the two ends of its text stand for it.
import { BalanceKey, HolderSecret, IssuerKey } from 'pqveil/credential';
import { addFixture } from '../support/fixtures.js';
import { ATTRIBUTES, BALANCE_SCHEMA, NAME, POLICY, SCHEMA, SPEND_POLICY, TERMS } from './support/card.js';
import { CONTEXT as context, endsOf, STORED_CARDS, STORED_COUNTER } from './support/stored.js';

function addWithKey(name, key, text, bytes) {
  const { publicKey } = key;
  addFixture(name, {
    text: { secretKey: key.toText(), publicKeyEnds: endsOf(publicKey), keyId: publicKey.keyId, ...text },
    bytes: { secretKey: key.toBytes(), ...bytes },
  });
}

for (const { name, scheme, moreSchema, moreAttributes } of STORED_CARDS) {
  const issuer = await IssuerKey.generate({ name: NAME, scheme, schema: { ...SCHEMA, ...moreSchema } });
  const attributes = { ...ATTRIBUTES, ...moreAttributes };
  const secret = await HolderSecret.generate();
  const newSecret = secret.toText();
  const pending = issuer.publicKey.request({ secret, attributes, context });
  const { holderId } = pending;
  const response = issuer.issue(pending.request, { attributes, holderId, context });
  const credential = pending.finalize(response);
  const { token, tag: rateTag } = credential.show({ policy: POLICY, counter: STORED_COUNTER, context });
  const pseudonym = credential.show({ policy: { pseudonym: { scope: POLICY.rateLimit.scope } } }).tag;
  addWithKey(
    name,
    issuer,
    { newSecret, secret: secret.toText(), holderId, pseudonym, rateTag },
    {
      secret: secret.toBytes(),
      pending: pending.toBytes(),
      response,
      credential: credential.toBytes(),
      token,
    },
  );
}

const bank = await BalanceKey.generate({ name: NAME, schema: BALANCE_SCHEMA });
const purchase = bank.publicKey.request({ ...TERMS, context });
const purchaseResponse = bank.issue(purchase.request, { ...TERMS, context });
const balance = purchase.finalize(purchaseResponse);
const spending = balance.spend({ amount: 300, policy: SPEND_POLICY, context });
let record;
const { response, paymentId } = await bank.redeem({
  spend: spending.request,
  policy: SPEND_POLICY,
  context,
  records: {
    async record({ value }) {
      record = value;
      return { isNew: true, value };
    },
  },
});
addWithKey(
  'credential-balance-fast',
  bank,
  { paymentId },
  {
    purchase: purchase.toBytes(),
    purchaseResponse,
    balance: balance.toBytes(),
    spending: spending.toBytes(),
    record,
    response,
    change: spending.finalize(response).toBytes(),
  },
);
