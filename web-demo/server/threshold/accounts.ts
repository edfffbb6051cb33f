// One server's own check of who is asking. It takes nobody else's word, not even the other server's.
//
// The everyday credential is `name.session`. To make an account or get its share back, it is `name.session.proof`.
// The browser derives the proof from the recovery code, for this server alone, and does not keep it.
import { timingSafeEqual } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { FileShareStore, type PartyCall } from 'pqveil/threshold/node';
import { MAX_WRONG_CODES, WRONG_CODE_MINUTES } from '../../shared/threshold.ts';
import { readText, writeText } from '../files.ts';
import { digestOf } from '../secrets.ts';

interface Account {
  sessionHash: string;
  proofHash: string;
  wrongAt: number[];
}

const MAX_ACCOUNTS = 500;
const CREDENTIAL = /^([\da-f]{8})\.([\da-f]{64})(?:\.([\da-f]{64}))?$/;

const matches = (secret: string, expected: string) =>
  timingSafeEqual(Buffer.from(digestOf(secret)), Buffer.from(expected));

/** The hooks of `startParty()`. None awaits between a read and a write, so parallel guesses are all counted. */
export function accountHooks(folder: string) {
  const stores = new Map<string, Promise<FileShareStore>>();
  const pathOf = (name: string) => join(folder, `${name}.account`);
  const read = (name: string): Account | null => JSON.parse(readText(pathOf(name)) ?? 'null');
  const write = (name: string, account: Account) => writeText(pathOf(name), JSON.stringify(account));
  const isFull = () => readdirSync(folder).filter((file) => file.endsWith('.account')).length >= MAX_ACCOUNTS;

  /** Past the limit even the right proof is refused, or guessing could go on. Signing is not held up. */
  function checkProof(name: string, account: Account, proof: string): boolean {
    const wrongAt = account.wrongAt.filter((time) => time > Date.now() - WRONG_CODE_MINUTES * 60_000);
    if (wrongAt.length >= MAX_WRONG_CODES) return false;
    if (matches(proof, account.proofHash)) return true;
    write(name, { ...account, wrongAt: [...wrongAt, Date.now()] });
    return false;
  }

  return {
    authorize({ credential, request }: PartyCall): boolean {
      const [, name, session, proof] = CREDENTIAL.exec(credential) ?? [];
      if (!name || !session) return false;
      const account = read(name);
      if (account) return proof ? checkProof(name, account, proof) : matches(session, account.sessionHash);
      if (request.operation !== 'setup' || !proof || isFull()) return false;
      write(name, { sessionHash: digestOf(session), proofHash: digestOf(proof), wrongAt: [] });
      return true;
    },

    /** A session is not enough, since whoever has the lost share has its session too. That session ends here. */
    approveRebuild({ credential }: PartyCall): boolean {
      const [, name, session, proof] = CREDENTIAL.exec(credential) ?? [];
      if (!name || !session || !proof) return false;
      const account = read(name);
      if (!account || !checkProof(name, account, proof)) return false;
      write(name, { ...account, sessionHash: digestOf(session), wrongAt: [] });
      return true;
    },

    /** Only calls that `authorize` has allowed come here. */
    store({ credential }: PartyCall): Promise<FileShareStore> {
      const [name = ''] = credential.split('.');
      const store = stores.get(name) ?? FileShareStore.open({ path: join(folder, `${name}.share`) });
      stores.set(name, store);
      store.catch(() => stores.delete(name));
      return store;
    },
  };
}
