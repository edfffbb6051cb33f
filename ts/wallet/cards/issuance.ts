/** Getting, renewing and listing cards, and the secrets behind them. */
import { named, string } from '../../shared/checks/arguments.ts';
import { PqveilError } from '../../shared/checks/error.ts';
import { unlessAborted } from '../../shared/checks/signal.ts';
import { issuerName } from '../arguments.ts';
import type { Services } from '../services.ts';
import type { Transaction } from '../transaction.ts';
import { logIssued } from './history.ts';
import { checkLogin, LOGIN_OPTIONS, trustedIssuer } from './login.ts';
import { heldInfo, pinned, pinnedKeyIds } from './pins.ts';
import type { CardRecord, PinRecord, SecretRecord } from './records.ts';
import type { Card, LoginOptions } from './types.ts';

export function describeCard(record: CardRecord, isPinned = true): Card {
  return { ...heldInfo(record, isPinned), issuedAt: record.issuedAt };
}

export async function newestCards(tx: Transaction): Promise<CardRecord[]> {
  return (await tx.all('cards')).sort((a, b) => b.issuedAt - a.issuedAt);
}

export async function cardById(tx: Transaction, id: unknown): Promise<CardRecord> {
  const card = await tx.get('cards', string("A card's id", id));
  if (card) return card;
  throw new PqveilError('not-found', 'This wallet has no card with that id. See cards.list().');
}

/** An issuer's secrets. Those that it has given one of `cards` come first, and otherwise the wallet's own. */
export async function secretsOf(
  tx: Transaction,
  issuer: string,
  cards: CardRecord[],
): Promise<SecretRecord[]> {
  const isIdle = ({ id }: SecretRecord) => Number(!cards.some(({ secretId }) => secretId === id));
  const secrets = (await tx.all('secrets')).filter((secret) => secret.issuer === issuer);
  return secrets.sort((a, b) => isIdle(a) - isIdle(b) || a.rank - b.rank);
}

/** An issuer ties a person to the first secret that it sees, so that is stored before any request. */
async function storedSecrets({ db, worker }: Services, issuer: string): Promise<SecretRecord[]> {
  const read = async (tx: Transaction) => secretsOf(tx, issuer, await tx.all('cards'));
  const stored = await db.read(read);
  if (stored.length > 0) return stored;
  const made = {
    id: crypto.randomUUID(),
    issuer,
    rank: 0,
    secret: await worker.call('credential', 'makeSecret'),
  };
  return db.write(async (tx) => {
    const anotherTabs = await read(tx);
    if (anotherTabs.length > 0) return anotherTabs;
    tx.put('secrets', made);
    return [made];
  });
}

async function obtain(
  { db, worker }: Services,
  pin: PinRecord,
  { id: secretId, secret }: SecretRecord,
  { login, signal }: ReturnType<typeof checkLogin>,
): Promise<Card> {
  const held = await unlessAborted(signal, () =>
    worker.call('credential', 'obtain', trustedIssuer(pin, login), secret),
  );
  const card = { ...held, id: `${secretId}/${held.keyId}`, secretId, issuedAt: Date.now() };
  await db.write(async (tx) => {
    // A card under an older key stays while that key lasts, since a site may not take the new one yet.
    for (const old of await tx.all('cards')) {
      const isOver =
        (old.expiresAt ?? Infinity) <= card.issuedAt || !pin.keys.some(({ keyId }) => keyId === old.keyId);
      if (old.secretId === secretId && isOver) tx.delete('cards', old.id);
    }
    tx.put('cards', card);
    await logIssued(tx, 'card', card);
  });
  return describeCard(card);
}

export async function getCard(services: Services, options: { issuer: string } & LoginOptions): Promise<Card> {
  const issuer = issuerName(named('cards.get()', options, ['issuer', ...LOGIN_OPTIONS]).issuer);
  const connection = checkLogin(options);
  const pin = await services.db.read((tx) => pinned(tx, 'card', issuer));
  const secrets = await storedSecrets(services, issuer);
  try {
    for (const secret of secrets.slice(0, -1)) {
      try {
        return await obtain(services, pin, secret, connection);
      } catch (error) {
        if (!(error instanceof PqveilError) || error.code !== 'wrong-holder') throw error;
      }
    }
    return await obtain(services, pin, secrets.at(-1) as SecretRecord, connection);
  } finally {
    for (const { secret } of secrets) secret.fill(0);
  }
}

export async function renewCard(services: Services, options: { id: string } & LoginOptions): Promise<Card> {
  const { id } = named('cards.renew()', options, ['id', ...LOGIN_OPTIONS]);
  const connection = checkLogin(options);
  const [pin, secret] = await services.db.read(async (tx) => {
    const { issuer, secretId } = await cardById(tx, id);
    return [await pinned(tx, 'card', issuer), (await tx.get('secrets', secretId)) as SecretRecord] as const;
  });
  return obtain(services, pin, secret, connection).finally(() => secret.secret.fill(0));
}

export function listCards({ db }: Services): Promise<Card[]> {
  return db.read(async (tx) => {
    const keyIds = await pinnedKeyIds(tx);
    return (await newestCards(tx)).map((card) => describeCard(card, keyIds.has(card.keyId)));
  });
}

export async function discardCard({ db }: Services, options: { id: string }): Promise<void> {
  const id = string('id', named('cards.discard()', options, ['id']).id);
  await db.write((tx) => tx.delete('cards', id));
}
