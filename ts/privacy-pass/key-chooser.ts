/** Which of an issuer's keys a client uses. A key that only this client is shown would mark its tokens. */

import { PqveilError } from '../shared/checks/error.ts';
import { equal } from '../shared/modules/bytes.ts';
import type { Challenge } from './challenge.ts';
import { isInForce, MAX_KEYS, type ScheduledPublicKey, unexpired } from './rotation.ts';
import { TOKEN_TYPES } from './token.ts';

const DAY_MS = 86_400_000;

/** Whether another directory or another challenge might do better. */
export function isKeyError(error: unknown): error is PqveilError {
  return error instanceof PqveilError && (error.code === 'wrong-key' || error.code === 'untrusted-key');
}

export class KeyChooser {
  readonly #pins: readonly string[] | undefined;
  /** When each key was last chosen. */
  readonly #used = new Map<string, number>();

  constructor(pins: readonly string[] | undefined) {
    this.#pins = pins;
  }

  /** The best of the `listed` keys. One that the issuer has just `refused` is the last resort. */
  choose(
    listed: readonly ScheduledPublicKey[],
    { tokenType, tokenKey }: Challenge,
    refused?: string,
  ): ScheduledPublicKey {
    const offered = listed.filter(({ publicKey }) => TOKEN_TYPES[publicKey.scheme] === tokenType);
    const named = tokenKey && offered.find(({ publicKey }) => equal(publicKey.toBytes(), tokenKey));
    if (offered.length === 0 || (tokenKey && !named))
      throw new PqveilError('wrong-key', "The origin asks for a key that is not in its issuer's directory.");

    // Clocks differ and periods overlap, so a key that is not in force here, or not the origin's, may still do.
    const rank = (entry: ScheduledPublicKey) =>
      (entry.publicKey.keyId === refused ? 4 : 0) +
      (isInForce(entry) && unexpired([entry]).length > 0 ? 0 : 2) +
      (entry === named ? 0 : 1);
    const ranked = offered.sort((a, b) => rank(a) - rank(b));
    const key = ranked.find(({ publicKey }) => this.#pins?.includes(publicKey.keyId) ?? true);
    if (!key) {
      const message = `The issuer's key ${ranked[0]?.publicKey.keyId} is not among keyIds. Add it if you trust it.`;
      throw new PqveilError('untrusted-key', message);
    }
    if (!this.#pins) this.#count(key.publicKey.keyId);
    return key;
  }

  #count(keyId: string): void {
    for (const [id, usedAt] of this.#used) if (Date.now() - usedAt > DAY_MS) this.#used.delete(id);
    if (!this.#used.has(keyId) && this.#used.size === MAX_KEYS) {
      const message = `The issuer has shown more than ${MAX_KEYS} keys in a day, with which it could tell users apart.`;
      throw new PqveilError('too-many-keys', message);
    }
    this.#used.set(keyId, Date.now());
  }
}
