/** Which credentials have a proof that was prepared ahead of their spend, and which should. */
import { decodeToken } from '../privacy-pass/token.ts';
import { draw } from '../shared/keys/draw.ts';
import { toHex } from '../shared/modules/bytes.ts';
import { isExpired } from './expiry.ts';
import type { CredentialRecord, IssuerKeyRecord } from './records.ts';
import type { Services } from './services.ts';
import { isOneMore } from './tracing.ts';
import type { Transaction } from './transaction.ts';

/** Enough for a burst of spends at one site. */
const MOST_ON_A_SHELF = 8;
const MOST_IN_ALL = 64;

export interface Spendable {
  record: CredentialRecord;
  prepared?: Uint8Array<ArrayBuffer> | undefined;
}

/** A proof says nothing of its credential's status, since a restore or a discard leaves it until the next sweep. */
async function preparedOn(tx: Transaction, shelf: string): Promise<CredentialRecord[]> {
  const records = await Promise.all((await tx.proofIds(shelf)).map((id) => tx.get('credentials', id)));
  return records.filter((record): record is CredentialRecord => record?.status === 'ready');
}

async function nextPrepared(tx: Transaction, shelf: string): Promise<Spendable | undefined> {
  for (const id of draw(await tx.proofIds(shelf))) {
    const [record, proof] = await Promise.all([tx.get('credentials', id), tx.get('proofs', id)]);
    if (record?.status === 'ready') return { record, prepared: proof?.bytes };
  }
  return undefined;
}

/** A random one of a shelf's ready credentials: one with a proof, if any has. */
export async function nextOn(tx: Transaction, shelf: string): Promise<Spendable | undefined> {
  const prepared = await nextPrepared(tx, shelf);
  if (prepared) return prepared;
  const [record] = await tx.drawFrom(shelf, 'ready', 1);
  return record && { record };
}

/** A credential's token. One that was prepared for Privacy Pass is whole, and needs no worker. */
export async function tokenOf(
  { worker }: Services,
  key: string,
  { record, prepared }: Spendable,
  context: Uint8Array,
) {
  const whole = record.kind === 'privacy-pass' && prepared && decodeToken(prepared);
  // Another credential's token would go out twice, and this one's never.
  if (whole && toHex(whole.nonce) === record.id)
    return { token: prepared, message: whole.input.slice(), state: record.state, milliseconds: 0 };
  return worker.call('blind', 'show', key, record, context, prepared);
}

/** A conservative scheme's proof covers the context, and only Privacy Pass has none. */
function canPrepare({ kind }: CredentialRecord, key: IssuerKeyRecord): boolean {
  return !key.tracing && (kind === 'privacy-pass' || isOneMore(key.scheme));
}

/** The shelves whose credentials could be spent now, and prepared. */
async function openShelves(tx: Transaction) {
  const open = [];
  for (const shelf of await tx.readyShelves()) {
    const first = (await tx.onShelf(shelf, 'ready', 1))[0] as CredentialRecord;
    const [issuer, key] = await Promise.all([
      tx.get('issuers', first.issuer),
      tx.get('issuerKeys', first.keyId),
    ]);
    if (key && issuer?.keyIds.includes(key.keyId) && !isExpired(key) && canPrepare(first, key))
      open.push({ shelf, key, kind: first.kind });
    if (open.length === MOST_IN_ALL) break;
  }
  return open;
}

/** The proofs to delete, and the credentials that lack one. Shelves share the room equally. */
export async function planProofs(tx: Transaction) {
  const open = await openShelves(tx);
  const room = Math.min(MOST_ON_A_SHELF, Math.floor(MOST_IN_ALL / open.length));
  const stale = new Set(await tx.proofIds());
  const lacking = [];
  for (const { shelf, key } of open) {
    const kept = draw(await preparedOn(tx, shelf), room);
    for (const { id } of kept) stale.delete(id);
    if (kept.length === room) continue;
    const others = (await tx.drawFrom(shelf, 'ready', room))
      .filter(({ id }) => !kept.some((each) => each.id === id))
      .slice(0, room - kept.length);
    lacking.push(...others.map((record, index) => ({ key, record, place: kept.length + index })));
  }
  // Every shelf gets its first proof before any gets its second.
  return { stale: [...stale], lacking: lacking.sort((a, b) => a.place - b.place) };
}

/** Any prepared credential that has a holder key, with its issuer's key. */
export async function nextWithHolderKey(tx: Transaction) {
  for (const { shelf, key, kind } of await openShelves(tx)) {
    const next = kind === 'blind' && (await nextPrepared(tx, shelf));
    if (next) return { key, ...next };
  }
  return undefined;
}
