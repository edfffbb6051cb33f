/** The issuer keys that a wallet trusts. An issuer that could choose a user's key could recognise its tokens. */
import { issuerUrl } from '../privacy-pass/trusted-issuer.ts';
import { named } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { optionalSignal, unlessAborted } from '../shared/checks/signal.ts';
import { issuerName, keysToPin } from './arguments.ts';
import { isExpired, noteDirectory } from './expiry.ts';
import type { IssuerKeyRecord, IssuerRecord } from './records.ts';
import type { Services } from './services.ts';
import type { Transaction } from './transaction.ts';
import type { DirectoryChanges, KeyInfo, PinnedIssuer, PinOptions } from './types.ts';

type Pinned = PinnedIssuer & { keys: IssuerKeyRecord[] };

async function withKeys(tx: Transaction, { issuer, url, keyIds }: IssuerRecord): Promise<Pinned> {
  const keys = await Promise.all(keyIds.map((keyId) => tx.get('issuerKeys', keyId)));
  return { issuer, url, keys: keys as IssuerKeyRecord[] };
}

const keyInfo = ({ place: _, notAfter: __, ...info }: IssuerKeyRecord): KeyInfo => info;
const describe = (issuer: Pinned): PinnedIssuer => ({ ...issuer, keys: issuer.keys.map(keyInfo) });

export async function pinned({ db }: Services, issuer: string): Promise<Pinned> {
  return db.read(async (tx) => {
    const record = await tx.get('issuers', issuerName(issuer));
    if (record) return withKeys(tx, record);
    throw new PqveilError('untrusted-key', `No key of "${issuer}" is pinned. Call pin() if you trust it.`);
  });
}

export function issuers({ db }: Services): Promise<PinnedIssuer[]> {
  return db.read(async (tx) =>
    Promise.all((await tx.all('issuers')).map((record) => withKeys(tx, record).then(describe))),
  );
}

export async function pin({ db, worker }: Services, options: PinOptions): Promise<PinnedIssuer> {
  const issuer = issuerName(named('pin()', options, ['issuer', 'keys', 'url']).issuer);
  const url = options.url === undefined ? undefined : issuerUrl(options.url).origin;
  const given = keysToPin(options.keys);
  const keys = await Promise.all(given.map((key) => worker.call('blind', 'readKey', key)));
  return db.write(async (tx) => {
    const keyIds = [...new Set(keys.map(({ keyId }) => keyId))];
    const record = { issuer, url: url ?? (await tx.get('issuers', issuer))?.url, keyIds };
    for (const key of keys) tx.put('issuerKeys', { ...(await tx.get('issuerKeys', key.keyId)), ...key });
    tx.put('issuers', record);
    return describe(await withKeys(tx, record));
  });
}

export async function unpin({ db }: Services, options: { issuer: string }): Promise<void> {
  const issuer = issuerName(named('unpin()', options, ['issuer']).issuer);
  await db.write((tx) => tx.delete('issuers', issuer));
}

/** An issuer's directory, as it compares with the pins. `usable` is in the issuer's order of preference. */
export async function readDirectory(services: Services, issuer: string, signal: AbortSignal | undefined) {
  const { url, keys } = await pinned(services, issuer);
  if (!url) throw new PqveilError('invalid-argument', `"${issuer}" has no directory. Pin it with a url.`);
  const { requestUrl, listed } = await unlessAborted(signal, () =>
    services.worker.call('blind', 'directory', url),
  );
  const isAmong = (list: KeyInfo[], key: KeyInfo) => list.some(({ keyId }) => keyId === key.keyId);
  const published = listed.map(({ key }) => key);
  await noteDirectory(services, keys, published);
  return {
    requestUrl: new URL(requestUrl),
    usable: listed
      .filter(({ key, isInForce }) => isInForce && !isExpired(key) && isAmong(keys, key))
      .map(({ key }) => key),
    changes: {
      added: published.filter((key) => !isAmong(keys, key)),
      removed: keys.filter((key) => !isAmong(published, key)).map(keyInfo),
    },
  };
}

export async function checkDirectory(
  services: Services,
  options: { issuer: string; signal?: AbortSignal | undefined },
): Promise<DirectoryChanges> {
  const { issuer, signal } = named('checkDirectory()', options, ['issuer', 'signal']);
  return (await readDirectory(services, issuer, optionalSignal(signal))).changes;
}
