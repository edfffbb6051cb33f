/**
 * A ballot box's records. A ballot is stored and listed before its tag is claimed, so whoever finds a claim that is not
 * marked as filed can finish the work. docs/formats/polls.md has the layout.
 */
import { sha256 } from '../../credential/http/wire.ts';
import type { Records } from '../../credential/records.ts';
import { PqveilError } from '../../shared/checks/error.ts';
import { concat, equal, fromHex, toHex } from '../../shared/modules/bytes.ts';
import type { Ballot } from './ballot.ts';

/** The most that a record holds. */
const PIECE_BYTES = 1024;
const LOOK_UPS_AT_ONCE = 32;

const digestOf = (text: string) => sha256(new TextEncoder().encode(text));

/** A claim is the signature's SHA-256, the choice's number less one, and the number of pieces. */
const piecesOf = (claim: Uint8Array) =>
  Array.from({ length: claim[33] }, (_, index) => `piece ${toHex(claim)} ${index}`);

export class Claims {
  readonly #records: Records;
  readonly #pollId: string;
  readonly #space: Promise<string>;
  /** Every place of the list before this one is taken. */
  #nextPlace = 0;
  #listing: Promise<unknown> = Promise.resolve();

  constructor(records: Records, pollId: string) {
    this.#records = records;
    this.#pollId = pollId;
    this.#space = digestOf(`pqveil ballot box 1 ${pollId}`).then(toHex);
  }

  /** Says whether the ballot is the one that holds its tag, and whether this call made it so. */
  async claim({ tag, number, signature }: Ballot): Promise<{ holdsTag: boolean; isNew: boolean }> {
    const pieces = Math.ceil(signature.length / PIECE_BYTES);
    const claim = concat([await sha256(new Uint8Array(signature)), [number - 1, pieces]]);
    const earlier = await this.#lookUp(`claim ${tag}`);
    if (earlier) return { holdsTag: equal(earlier, claim), isNew: false };
    const piece = (index: number) => signature.subarray(index * PIECE_BYTES, (index + 1) * PIECE_BYTES);
    await Promise.all([
      ...piecesOf(claim).map((name, index) => this.#record(name, piece(index))),
      this.#list(tag),
    ]);
    const { isNew, value } = await this.#record(`claim ${tag}`, claim);
    const holdsTag = equal(value, claim);
    if (!holdsTag) await this.#forgetPieces(claim);
    return { holdsTag, isNew };
  }

  /** Has `write` take the ballot that holds this tag, unless there is none or it is filed. Says whether it did. */
  async file(tag: string, write: (ballot: Ballot) => unknown): Promise<boolean> {
    const claim = await this.#lookUp(`claim ${tag}`);
    if (!claim || (await this.#lookUp(`filed ${tag}`))) return false;
    const pieces = await Promise.all(piecesOf(claim).map((name) => this.#lookUp(name)));
    if (!pieces.every((piece) => piece !== undefined)) {
      if (await this.#lookUp(`filed ${tag}`)) return false;
      throw new PqveilError(
        'storage-failed',
        'The store has lost a part of a ballot. Restore it from a backup.',
      );
    }
    await write({ pollId: this.#pollId, number: claim[32] + 1, signature: concat(pieces), tag });
    await this.#record(`filed ${tag}`, Uint8Array.of(1));
    await this.#forgetPieces(claim);
    return true;
  }

  /** Every listed tag that is not marked as filed. */
  async *unfiled(): AsyncGenerator<string> {
    for (let place = 0; ; ) {
      const names = Array.from({ length: LOOK_UPS_AT_ONCE }, (_, index) => `list ${place + index}`);
      const found = await Promise.all(names.map((name) => this.#lookUp(name)));
      const end = found.indexOf(undefined);
      const tags = (found.slice(0, end < 0 ? undefined : end) as Uint8Array[]).map(toHex);
      const marks = await Promise.all(tags.map((tag) => this.#lookUp(`filed ${tag}`)));
      place += tags.length;
      this.#nextPlace = Math.max(this.#nextPlace, place);
      yield* tags.filter((_, index) => !marks[index]);
      if (end >= 0) return;
    }
  }

  /** A store cannot list its records, so tags take numbered places. One at a time, since a gap would end the list. */
  #list(tag: string): Promise<unknown> {
    const listed = this.#listing.then(async () => {
      for (let isListed = false; !isListed; ) {
        const place = this.#nextPlace;
        isListed = toHex((await this.#record(`list ${place}`, fromHex(tag))).value) === tag;
        this.#nextPlace = Math.max(this.#nextPlace, place + 1);
      }
    });
    this.#listing = listed.catch(() => {});
    return listed;
  }

  /** This only frees space, so its failure does not fail a vote. */
  async #forgetPieces(claim: Uint8Array): Promise<void> {
    await Promise.allSettled(
      piecesOf(claim).map(async (name) => this.#records.forget(await this.#address(name))),
    );
  }

  async #record(name: string, value: Uint8Array) {
    return this.#records.record({ ...(await this.#address(name)), value, expiresAt: undefined });
  }

  async #lookUp(name: string) {
    return this.#records.lookUp(await this.#address(name));
  }

  async #address(name: string) {
    return { space: await this.#space, key: await digestOf(name) };
  }
}
