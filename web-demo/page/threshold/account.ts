// The browser's party. Its share is in IndexedDB; its sessions and what it shows are in localStorage.
import { BrowserShareStore, Party, rebuildWithServers, runWithServers } from 'pqveil/threshold';
import { toHex } from '../bytes.js';
import { accountName, newCode, proofFor, randomHex } from './recovery-code.js';
import { controlServers, verify } from './server.js';

const KEY = 'pqveil-demo/threshold/account';
const USERS = ['account'];
const KEPT_SIGNATURES = 8;

export interface Signed {
  message: string;
  signature: string;
  publicKey: string;
  epoch: number | undefined;
  isValid: boolean;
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

const save = (account: Account) => localStorage.setItem(KEY, JSON.stringify(account));
export const savedAccount = (): Account | undefined =>
  JSON.parse(localStorage.getItem(KEY) ?? 'null') ?? undefined;

/** Tabs take turns, and each reads the account anew when its turn comes. */
const inTurn = async <T>(task: (account: Account | undefined) => Promise<T>): Promise<T> =>
  navigator.locks.request(KEY, () => task(savedAccount()));

/** Each account has a store of its own, so that a new one can be made before the old one goes. */
async function withStore<T>(name: string, task: (store: BrowserShareStore) => Promise<T>): Promise<T> {
  const store = await BrowserShareStore.open({ name: `pqveil-demo-${name}` });
  return task(store).finally(() => store.close());
}

const eraseShare = (name: string) => withStore(name, (store) => store.destroy());

/** With a `code`, each server's credential also holds that server's proof of it. */
async function serversFor({ name, sessions }: Login, code?: string) {
  const addresses = (await controlServers('list')).map(async ({ url }, at) => {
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
function switchTo(code: string, getShare: (parties: Parties) => Promise<unknown>, isCodeSaved: boolean) {
  return inTurn(async (old) => {
    const login = { name: accountName(code), sessions: [randomHex(32), randomHex(32)] };
    const isSame = old?.name === login.name;
    try {
      await withStore(login.name, async (store) => {
        const party = await Party.open({ index: 0, store });
        const [withProofs, servers] = await Promise.all([serversFor(login, code), serversFor(login)]);
        await getShare({ party, servers: withProofs });
        const publicKey = await derivePublicKey({ party, servers });
        const signatures = isSame ? old.signatures : [];
        save({ ...login, code: isCodeSaved ? undefined : code, publicKey, epoch: party.epoch, signatures });
      });
    } catch (error) {
      if (!isSame) await eraseShare(login.name);
      throw error;
    }
    if (old && !isSame) await eraseShare(old.name);
  });
}

export const createAccount = () =>
  switchTo(newCode(), (parties) => runWithServers({ ...parties, request: { operation: 'setup' } }), false);

/** Every party gets a new share of the same key, so the lost share fits none of them. */
export function recoverAccount(code: string): Promise<void> {
  // A code that was copied straight from this page may be saved nowhere else.
  return switchTo(code, rebuildWithServers, savedAccount()?.code !== code);
}

export const forgetCode = () => inTurn(async (account) => account && save({ ...account, code: undefined }));
export const clearShare = () => inTurn(async (account) => account && eraseShare(account.name));
export const hasShare = () =>
  inTurn(async (account) => !!account && withStore(account.name, async (store) => !!(await store.load())));

export class NoShare extends Error {}

function withParties<T>(task: (parties: Parties, account: Account) => Promise<T>): Promise<T> {
  return inTurn(async (account) => {
    if (!account) throw new NoShare();
    return withStore(account.name, async (store) => {
      const party = await Party.open({ index: 0, store });
      if (!party.keyId) throw new NoShare();
      const servers = await serversFor(account);
      return task({ party, servers }, account).finally(() => save({ ...account, epoch: party.epoch }));
    });
  });
}

export function sign(message: string): Promise<Signed> {
  return withParties(async (parties, account) => {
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
      isValid: await verify(publicKey, message, signature),
      milliseconds,
    };
    account.signatures = [signed, ...account.signatures].slice(0, KEPT_SIGNATURES);
    return signed;
  });
}

/** Derives the public key again afterwards, to compare it. */
export function refresh(): Promise<{ epoch: number; isSameKey: boolean }> {
  return withParties(async (parties, account) => {
    const { epoch } = await runWithServers({ ...parties, request: { operation: 'refresh' } });
    return { epoch, isSameKey: (await derivePublicKey(parties)) === account.publicKey };
  });
}
