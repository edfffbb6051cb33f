// The browser's party. Its share is in IndexedDB; its sessions and what it shows are in localStorage.
import { BrowserShareStore, Party, rebuildWithServers, runWithServers } from 'pqveil/threshold';
import { fromHex, toHex } from '../bytes.ts';
import { Problem, STORAGE } from '../forms/problems.ts';
import { saved } from '../forms/saved.ts';
import { accountName, newCode, proofFor, randomHex } from './recovery-code.ts';
import { NO_SHARE } from './sentences.ts';
import { controlServers, verify } from './server.ts';

const LOCK = 'pqveil-demo/threshold';
const USERS = ['account'];

export interface Signed {
  message: string;
  signature: string;
  publicKey: string;
  epoch: number | undefined;
  /** Missing until the demo's server has checked it. */
  isValid?: boolean;
  milliseconds: number;
}

export interface Account {
  name: string;
  /** One for each server, so that neither can call the other in this account's name. */
  sessions: string[];
  /** The recovery code, only until the visitor has saved it: whoever finds the share must not find the code. */
  code?: string | undefined;
  publicKey: string;
  epoch: number | undefined;
  signatures: Signed[];
}

type Login = Pick<Account, 'name' | 'sessions'>;
type Parties = Omit<Parameters<typeof runWithServers>[0], 'request'>;

export const { read: savedAccount, write: save, follow: followAccount } = saved<Account>('threshold/account');

/** Tabs take turns, and each reads the account anew when its turn comes. */
const inTurn = async <T>(
  task: (account: Account | undefined) => Promise<T>,
  signal: AbortSignal,
): Promise<T> => navigator.locks.request(LOCK, { signal }, () => task(savedAccount()));

/** Each account has a store of its own, so that a new one can be made before the old one goes. */
async function withStore<T>(name: string, task: (store: BrowserShareStore) => Promise<T>): Promise<T> {
  const store = await BrowserShareStore.open({ name: `pqveil-demo-${name}` });
  return task(store).finally(() => store.close());
}

const eraseShare = (name: string) => withStore(name, (store) => store.destroy());

/** With a `code`, each server's credential also holds that server's proof of it. */
async function serversFor({ name, sessions }: Login, signal: AbortSignal, code?: string) {
  const addresses = (await controlServers('list', signal)).map(async ({ url }, at) => {
    const proof = code ? [await proofFor(at + 1, code)] : [];
    return { url, credential: [name, sessions[at], ...proof].join('.') };
  });
  return Promise.all(addresses);
}

async function derivePublicKey(parties: Parties): Promise<string> {
  const request = { operation: 'public-key', users: USERS } as const;
  return toHex((await runWithServers({ ...parties, request })).publicKeys[0] as Uint8Array);
}

/** Switches to the account of `code`. The present one goes only when the three parties have used the new share. */
function switchTo(
  code: string,
  getShare: (parties: Parties) => Promise<unknown>,
  isCodeSaved: boolean,
  signal: AbortSignal,
) {
  return inTurn(async (old) => {
    const login = { name: accountName(code), sessions: [randomHex(32), randomHex(32)] };
    const isSame = old?.name === login.name;
    // A share is of no use without its sessions, so the servers hear nothing unless those can be stored.
    if (!save(old)) throw new Problem(STORAGE);
    try {
      await withStore(login.name, async (store) => {
        const party = await Party.open({ index: 0, store });
        const [withProofs, servers] = await Promise.all([
          serversFor(login, signal, code),
          serversFor(login, signal),
        ]);
        await getShare({ party, servers: withProofs, signal });
        const publicKey = await derivePublicKey({ party, servers, signal });
        const signatures = isSame ? old.signatures : [];
        const account = {
          ...login,
          code: isCodeSaved ? undefined : code,
          publicKey,
          epoch: party.epoch,
          signatures,
        };
        if (save(account) || isSame) return;
        save(old);
        throw new Problem(STORAGE);
      });
    } catch (error) {
      if (!isSame) await eraseShare(login.name);
      throw error;
    }
    if (old && !isSame) await eraseShare(old.name).catch(console.error);
  }, signal);
}

export const createAccount = (signal: AbortSignal) =>
  switchTo(
    newCode(),
    (parties) => runWithServers({ ...parties, request: { operation: 'setup' } }),
    false,
    signal,
  );

/** Every party gets a new share of the same key, so the lost share fits none of them. */
export function recoverAccount(code: string, signal: AbortSignal): Promise<void> {
  // A code that was copied straight from this page may be saved nowhere else.
  return switchTo(code, rebuildWithServers, savedAccount()?.code !== code, signal);
}

export const forgetCode = (signal: AbortSignal) =>
  inTurn(async (account) => account && save({ ...account, code: undefined }), signal);

export const clearShare = (signal: AbortSignal) =>
  inTurn(async (account) => account && eraseShare(account.name), signal);

export const hasShare = (signal: AbortSignal) =>
  inTurn(
    async (account) => !!account && withStore(account.name, async (store) => !!(await store.load())),
    signal,
  );

function withParties<T>(
  signal: AbortSignal,
  task: (parties: Parties, account: Account) => Promise<T>,
): Promise<T> {
  return inTurn(async (account) => {
    if (!account) throw new Problem(NO_SHARE);
    return withStore(account.name, async (store) => {
      const party = await Party.open({ index: 0, store });
      if (!party.keyId) throw new Problem(NO_SHARE);
      const servers = await serversFor(account, signal);
      return task({ party, servers, signal }, account).finally(() =>
        save({ ...account, epoch: party.epoch }),
      );
    });
  }, signal);
}

export function sign(message: string, signal: AbortSignal): Promise<Signed> {
  return withParties(signal, async (parties, account) => {
    const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(message)));
    const start = performance.now();
    const answer = await runWithServers({
      ...parties,
      request: { operation: 'sign', users: USERS, digests: [digest] },
    });
    const milliseconds = performance.now() - start;
    const publicKey = answer.publicKeys[0] as Uint8Array;
    const signature = answer.signatures[0]?.signature as Uint8Array;
    const signed = {
      message,
      signature: toHex(signature),
      publicKey: toHex(publicKey),
      epoch: parties.party.epoch,
      milliseconds,
    };
    account.signatures = [signed, ...account.signatures];
    return signed;
  });
}

/** Has the demo's server check each signature that it has not seen. A failure here loses none of them. */
export async function checkSignatures(signal: AbortSignal): Promise<void> {
  const unchecked = savedAccount()?.signatures.filter(({ isValid }) => isValid === undefined) ?? [];
  for (const { publicKey, message, signature } of unchecked) {
    const isValid = await verify(fromHex(publicKey), message, fromHex(signature), signal);
    const mark = (signed: Signed) => (signed.signature === signature ? { ...signed, isValid } : signed);
    await inTurn(
      async (account) => account && save({ ...account, signatures: account.signatures.map(mark) }),
      signal,
    );
  }
}

/** Derives the public key again afterwards, to compare it. */
export function refresh(signal: AbortSignal): Promise<{ epoch: number; isSameKey: boolean }> {
  return withParties(signal, async (parties, account) => {
    const { epoch } = await runWithServers({ ...parties, request: { operation: 'refresh' } });
    return { epoch, isSameKey: (await derivePublicKey(parties)) === account.publicKey };
  });
}
