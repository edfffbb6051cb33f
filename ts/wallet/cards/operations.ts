/** The worker's cryptography for cards and balances. Like its other operations, these keep no state. */
import { buyBalance, obtainCredential } from '../../credential/http/client-issuance.ts';
import { policyOf, proveShowing, proveSpend } from '../../credential/http/client-proofs.ts';
import type { Challenge } from '../../credential/http/client-site.ts';
import {
  Balance,
  BalancePublicKey,
  Credential,
  describePolicy,
  HolderSecret,
  IssuerPublicKey,
  PendingBalance,
} from '../../credential/index.ts';
import type { TrustedIssuer } from '../../privacy-pass/trusted-issuer.ts';
import { PqveilError } from '../../shared/checks/error.ts';
import { toHex } from '../../shared/modules/bytes.ts';
import { type Encoded, parse, wipingAfter } from '../parsing.ts';
import type { Holding, PinKind } from './records.ts';

type PublicKey = IssuerPublicKey | BalancePublicKey;
type Bought = Holding & { id: string; amount: number };

const connection = { fetch: (...args: Parameters<typeof fetch>) => fetch(...args) };

function holding(held: Credential | Balance, { name, keyId }: PublicKey, notAfter: Date | undefined) {
  const attributes: Holding['attributes'] = Object.entries(held.attributes);
  return { issuer: name, keyId, state: held.toBytes(), attributes, expiresAt: notAfter?.getTime() };
}

const stored = (balance: Balance) =>
  wipingAfter(balance, () => ({ state: balance.toBytes(), amount: balance.amount }));

function terms(challenge: Challenge, publicKey: PublicKey, held: Credential | Balance | undefined) {
  try {
    const policy = policyOf({ challenge, publicKey });
    const learns = describePolicy({ publicKey, policy, attributes: held?.attributes });
    if (challenge.kind === 'spend' && (policy.pseudonym || policy.rateLimit))
      throw new PqveilError('malformed', 'The site asks a payment for a tag, which only a card has.');
    return { learns, rateLimit: policy.rateLimit, unmet: (held as Credential | undefined)?.unmet(policy) };
  } finally {
    held?.dispose();
  }
}

export const credential = {
  async readKey(kind: PinKind, encoded: Encoded) {
    const key = await parse<PublicKey>(kind === 'card' ? IssuerPublicKey : BalancePublicKey, encoded);
    return { name: key.name, key: { keyId: key.keyId, scheme: key.scheme as string, text: key.toText() } };
  },

  async makeSecret() {
    return wipingAfter(await HolderSecret.generate(), (secret) => secret.toBytes());
  },

  async obtain(issuer: TrustedIssuer, secretBytes: Uint8Array) {
    const secret = await HolderSecret.fromBytes(secretBytes).finally(() => secretBytes.fill(0));
    const got = await obtainCredential({ issuer, secret, ...connection }).finally(() => secret.dispose());
    return wipingAfter(got.credential, (card) => holding(card, got.publicKey, got.notAfter));
  },

  /** What answering would tell the site, and the first attribute of `state` that falls short. */
  async assess(key: string, challenge: Challenge, state: Uint8Array | undefined) {
    if (challenge.kind === 'spend') {
      const publicKey = await BalancePublicKey.fromText(key);
      return terms(challenge, publicKey, state && (await Balance.fromBytes(state, { publicKey })));
    }
    const publicKey = await IssuerPublicKey.fromText(key);
    return terms(challenge, publicKey, state && (await Credential.fromBytes(state, { publicKey })));
  },

  async show(key: string, challenge: Challenge, state: Uint8Array, counter: number | undefined) {
    const publicKey = await IssuerPublicKey.fromText(key);
    return wipingAfter(await Credential.fromBytes(state, { publicKey }), (credential) => {
      const begun = performance.now();
      const proof = proveShowing({ challenge, credential, publicKey, counter });
      return { proof, milliseconds: performance.now() - begun };
    });
  },

  /** If no draft fits the offer, it stops before sending a new one, which the page stores before it calls again. */
  async buy(
    seller: TrustedIssuer,
    order: string,
    states: Uint8Array[],
  ): Promise<{ bought: Bought } | { draft: Uint8Array }> {
    let draft: Uint8Array | undefined;
    const add = async (made: Uint8Array) => {
      draft = made;
      throw new PqveilError('aborted', 'The draft has not been stored yet.');
    };
    try {
      const drafts = { add, list: async () => states };
      const { balance, publicKey, notAfter } = await buyBalance({ seller, order, drafts, ...connection });
      const held = wipingAfter(balance, () => ({
        ...holding(balance, publicKey, notAfter),
        amount: balance.amount,
      }));
      const id = toHex(new Uint8Array(await crypto.subtle.digest('SHA-256', held.state)));
      return { bought: { ...held, id } };
    } catch (error) {
      if (draft) return { draft };
      throw error;
    }
  },

  async spend(key: string, challenge: Challenge, state: Uint8Array) {
    const publicKey = await BalancePublicKey.fromText(key);
    return wipingAfter(await Balance.fromBytes(state, { publicKey }), (balance) => {
      const begun = performance.now();
      const { proof, pending } = proveSpend({ challenge, balance, publicKey });
      return {
        proof,
        change: wipingAfter(pending, () => pending.toBytes()),
        milliseconds: performance.now() - begun,
      };
    });
  },

  async takeChange(key: string, state: Uint8Array, response: Uint8Array) {
    const publicKey = await BalancePublicKey.fromText(key);
    const pending = await PendingBalance.fromBytes(state, { publicKey });
    return stored(wipingAfter(pending, () => pending.finalize(response)));
  },

  async catchUp(key: string, state: Uint8Array, missed: { amount: number; response: Uint8Array }) {
    const publicKey = await BalancePublicKey.fromText(key);
    return stored(
      wipingAfter(await Balance.fromBytes(state, { publicKey }), (balance) => balance.catchUp(missed)),
    );
  },
};
