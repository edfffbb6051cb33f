// One server's own check of who is asking. It takes nobody else's word, not even the other server's.
//
// The everyday credential is `name.session`. To make an account or get its share back, it is `name.session.proof`.
// The browser derives the proof from the recovery code, for this server alone, and does not keep it.
import { createHash, timingSafeEqual } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { FileShareStore } from 'pqveil/threshold/node';
import { MAX_WRONG_CODES, WRONG_CODE_MINUTES } from '../../shared/threshold.js';
import { readJson, writeJson } from './json-file.js';

/** @typedef {import('pqveil/threshold/node').PartyCall} PartyCall */
/** @typedef {{ sessionHash: string, proofHash: string, wrongAt: number[] }} Account */

const MAX_ACCOUNTS = 500;
const CREDENTIAL = /^([\da-f]{8})\.([\da-f]{64})(?:\.([\da-f]{64}))?$/;

/** @param {string} secret Too long to guess, unlike a password, so a quick hash is enough. */
const hash = (secret) => createHash('sha256').update(secret).digest('hex');

/** @type {(secret: string, expected: string) => boolean} */
const matches = (secret, expected) => timingSafeEqual(Buffer.from(hash(secret)), Buffer.from(expected));

/**
 * The hooks of `startParty()`. None awaits between a read and a write, so parallel guesses are all counted.
 * @param {string} folder
 */
export function accountHooks(folder) {
  /** @type {Map<string, Promise<FileShareStore>>} */
  const stores = new Map();
  /** @type {(name: string) => Account | undefined} */
  const read = (name) => readJson(join(folder, `${name}.account`));
  /** @type {(name: string, account: Account) => void} */
  const write = (name, account) => writeJson(join(folder, `${name}.account`), account);
  const isFull = () => readdirSync(folder).filter((file) => file.endsWith('.account')).length >= MAX_ACCOUNTS;

  /**
   * Past the limit even the right proof is refused, or guessing could go on. Signing is not held up.
   * @type {(name: string, account: Account, proof: string) => boolean}
   */
  function checkProof(name, account, proof) {
    const wrongAt = account.wrongAt.filter((time) => time > Date.now() - WRONG_CODE_MINUTES * 60_000);
    if (wrongAt.length >= MAX_WRONG_CODES) return false;
    if (matches(proof, account.proofHash)) return true;
    write(name, { ...account, wrongAt: [...wrongAt, Date.now()] });
    return false;
  }

  return {
    /** @param {PartyCall} call */
    authorize({ credential, request }) {
      const [, name, session, proof] = CREDENTIAL.exec(credential) ?? [];
      if (!name || !session) return false;
      const account = read(name);
      if (account) return proof ? checkProof(name, account, proof) : matches(session, account.sessionHash);
      if (request.operation !== 'setup' || !proof || isFull()) return false;
      write(name, { sessionHash: hash(session), proofHash: hash(proof), wrongAt: [] });
      return true;
    },

    /**
     * A session is not enough, since whoever has the lost share has its session too. That session ends here.
     * @param {PartyCall} call
     */
    approveRebuild({ credential }) {
      const [, name, session, proof] = CREDENTIAL.exec(credential) ?? [];
      if (!name || !session || !proof) return false;
      const account = read(name);
      if (!account || !checkProof(name, account, proof)) return false;
      write(name, { ...account, sessionHash: hash(session), wrongAt: [] });
      return true;
    },

    /** @param {PartyCall} call One that `authorize` has allowed. */
    store({ credential }) {
      const [name = ''] = credential.split('.');
      const store = stores.get(name) ?? FileShareStore.open({ path: join(folder, `${name}.share`) });
      stores.set(name, store);
      store.catch(() => stores.delete(name));
      return store;
    },
  };
}
