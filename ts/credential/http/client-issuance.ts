/** Getting a credential, and buying a balance. After any failure, either can simply be called again. */
import type { TrustedIssuer } from '../../privacy-pass/trusted-issuer.ts';
import { PqveilError } from '../../shared/checks/error.ts';
import { type Balance, PendingBalance } from '../balance.ts';
import { BalancePublicKey } from '../balance-public-key.ts';
import type { Credential } from '../credential.ts';
import type { HolderSecret } from '../holder-secret.ts';
import { IssuerPublicKey } from '../issuer-public-key.ts';
import { attributesFromJson, attributesToJson } from '../json.ts';
import { type Connection, DeskClient } from './client-desk.ts';
import { checkName } from './options.ts';
import { ISSUANCE_CONTEXT, isAmount, malformed } from './wire.ts';

/** An order's requests that may have reached the seller, as the secret bytes of each `PendingBalance`. */
export interface Drafts {
  /** It must be durable before it resolves. */
  add(draft: Uint8Array): Promise<void>;
  list(): Promise<Uint8Array[]>;
}

/** An offer changes now and then, such as at midnight. */
const MOST_OFFERS = 3;

function unsettled(): PqveilError {
  return new PqveilError(
    'request-mismatch',
    "The issuer's offer keeps changing. Its authorize() must give steady attributes.",
  );
}

/** Store `secret` first: once the issuer has seen it, this person can use no other. */
export async function obtainCredential(
  options: Connection & { issuer: TrustedIssuer; secret: HolderSecret },
): Promise<{ credential: Credential; publicKey: IssuerPublicKey; notAfter: Date | undefined }> {
  const { issuer, secret, ...connection } = options;
  const desk = new DeskClient(issuer, 'credential', connection);
  const directory = await desk.directory();
  const listed = directory.find((each) => desk.trusts(each)) ?? directory[0];
  const publicKey = await desk.key(listed, (bytes) => IssuerPublicKey.fromBytes(bytes));
  const { keyId, notAfter } = listed;

  let reply = await desk.apply({ keyId });
  for (let offers = 0; offers < MOST_OFFERS; offers++) {
    if (!('offer' in reply)) throw malformed('reply');
    const attributes = attributesFromJson(publicKey, reply.offer.attributes);
    const pending = publicKey.request({ secret, attributes, context: ISSUANCE_CONTEXT });
    try {
      reply = await desk.apply({ keyId, offerId: reply.offer.id }, pending.request);
      if ('response' in reply) return { credential: pending.finalize(reply.response), publicKey, notAfter };
    } finally {
      pending.dispose();
    }
  }
  throw unsettled();
}

/** What `use` makes of the first draft under this key that it can use. */
async function firstOf<T>(
  drafts: Drafts,
  publicKey: BalancePublicKey,
  use: (pending: PendingBalance) => T | undefined,
): Promise<T | undefined> {
  for (const draft of await drafts.list()) {
    let pending: PendingBalance | undefined;
    try {
      pending = await PendingBalance.fromBytes(draft, { publicKey });
      const result = use(pending);
      if (result) return result;
    } catch (error) {
      if (!['wrong-key', 'invalid-response'].includes((error as PqveilError).code)) throw error;
    } finally {
      pending?.dispose();
    }
  }
  return undefined;
}

/** A request for what is offered, whose secrets are among the drafts. */
async function requestFor(
  offer: Record<string, unknown>,
  publicKey: BalancePublicKey,
  drafts: Drafts,
): Promise<Uint8Array> {
  const { amount } = offer;
  if (!isAmount(amount)) throw malformed('offer');
  const attributes = attributesFromJson(publicKey, offer.attributes);
  const spell = (each: typeof attributes) => JSON.stringify(attributesToJson(publicKey, each));
  const fits = (pending: PendingBalance) =>
    pending.amount === amount && spell(pending.attributes) === spell(attributes);
  const earlier = await firstOf(drafts, publicKey, (pending) =>
    fits(pending) ? pending.request : undefined,
  );
  if (earlier) return earlier;
  const pending = publicKey.request({ amount, attributes, context: ISSUANCE_CONTEXT });
  try {
    await drafts.add(pending.toBytes());
    return pending.request;
  } finally {
    pending.dispose();
  }
}

/** The seller answers an order with one response for good, which completes one of the order's drafts. */
export async function buyBalance(
  options: Connection & { seller: TrustedIssuer; order: string; drafts: Drafts },
): Promise<{ balance: Balance; publicKey: BalancePublicKey; notAfter: Date | undefined }> {
  const { seller, order, drafts, ...connection } = options;
  checkName('order', order);
  const desk = new DeskClient(seller, 'balance', connection);
  const parse = (bytes: Uint8Array) => BalancePublicKey.fromBytes(bytes);
  const directory = await desk.directory();
  // Never an older key, which may be about to expire with all its credit.
  const [newest] = directory;

  let publicKey: BalancePublicKey | undefined;
  let reply = await desk.apply({ keyId: newest.keyId, order });
  for (let offers = 0; 'offer' in reply; offers++) {
    if (offers === MOST_OFFERS) throw unsettled();
    publicKey ??= await desk.key(newest, parse);
    const request = await requestFor(reply.offer, publicKey, drafts);
    reply = await desk.apply({ keyId: newest.keyId, order, offerId: reply.offer.id }, request);
  }

  const { keyId, response } = reply;
  const listed = directory.find((each) => each.keyId === keyId);
  if (!listed) throw new PqveilError('wrong-key', 'The order was filled under a key that is not in force.');
  if (publicKey?.keyId !== keyId) publicKey = await desk.key(listed, parse);
  const balance = await firstOf(drafts, publicKey, (pending) => pending.finalize(response));
  if (balance) return { balance, publicKey, notAfter: listed.notAfter };
  throw new PqveilError(
    'already-used',
    "This order's balance has been collected already, here or on another device.",
  );
}
