// The holder's side of the protocol. Each step is stored before anything that depends on it is sent.
import { Credential, IssuerPublicKey, PendingCredential } from 'pqveil/blind';
import { isValidNote, MAX_NOTE_LENGTH, MESSAGE_BYTES, noteContext } from '../../shared/blind.js';
import { timed } from '../../shared/timed.js';
import { toHex } from '../bytes.js';
import { Refusal } from '../http.js';
import type { Measurement } from '../measurements.js';
import { issuer, site } from './server.js';
import type { Entry, Store } from './store.js';

export type Step = 'request' | 'issue' | 'finalize' | 'show' | 'verify';
type Measure = (step: Step, measurement: Measurement) => void;

const PIN = 'issuer';

export class Wallet {
  readonly #store: Store;
  readonly #measure: Measure;

  constructor(store: Store, measure: Measure) {
    this.#store = store;
    this.#measure = measure;
  }

  /**
   * The one key that this wallet uses. An issuer that could hand each visitor another key could
   * tell them apart at the site, so after first use only `pin` changes it.
   */
  async pinnedKey(): Promise<IssuerPublicKey> {
    const pinned = await this.#store.pins.get(PIN);
    if (pinned !== undefined) return IssuerPublicKey.fromText(pinned);
    const published = await IssuerPublicKey.fromText(await issuer.publishedKey());
    await this.pin(published);
    return published;
  }

  pin(publicKey: IssuerPublicKey): Promise<void> {
    return this.#store.pins.put(PIN, publicKey.toText());
  }

  /** Newest first. */
  async entries(): Promise<Entry[]> {
    return (await this.#store.entries.getAll()).sort((a, b) => b.createdAt - a.createdAt);
  }

  /** Stores a new pending credential, sends nothing, and returns its id. */
  async request(): Promise<string> {
    const publicKey = await this.pinnedKey();
    const message = crypto.getRandomValues(new Uint8Array(MESSAGE_BYTES));
    const [pending, milliseconds] = timed(() => publicKey.request({ message }));
    this.#measure('request', { milliseconds, bytes: pending.request.length });

    const id = toHex(message);
    const { keyId } = publicKey;
    await this.#save({ id, keyId, createdAt: Date.now(), state: 'pending', bytes: pending.toBytes() });
    return id;
  }

  /** Has a pending credential signed. After any failure it is still pending. */
  finish(id: string): Promise<void> {
    return this.#withEntry(id, async (entry, publicKey) => {
      if (entry.state !== 'pending') return;
      const pending = await PendingCredential.fromBytes(entry.bytes, { publicKey });
      const { response, ...issuing } = await issuer.issue(publicKey.keyId, pending.request);
      this.#measure('issue', { ...issuing, bytes: response.length });

      const [credential, milliseconds] = timed(() => pending.finalize(response));
      const bytes = credential.toBytes();
      this.#measure('finalize', { milliseconds, bytes: bytes.length });
      await this.#save({ ...entry, state: 'ready', bytes });
    });
  }

  /** Posts `note` at the site. Trying again with the same note sends the same token. */
  async spend(id: string, note: string): Promise<'accepted' | 'already-spent'> {
    // Showing is final, so a note that the site would refuse must not get that far.
    if (!isValidNote(note)) throw new Error(`Write a note of 1 to ${MAX_NOTE_LENGTH} characters.`);

    return this.#withEntry(id, async (entry, publicKey) => {
      const credential = await Credential.fromBytes(entry.bytes, { publicKey });
      const [token, milliseconds] = timed(() => credential.show({ context: noteContext(note) }));
      this.#measure('show', { milliseconds, bytes: token.length });

      // Tokens for two contexts reveal the issuance request, so this one's context is stored first.
      const shown = { ...entry, note, bytes: credential.toBytes() };
      if (entry.state === 'ready') await this.#save({ ...shown, state: 'shown' });

      const { keyId } = publicKey;
      const verdict = await this.#send({ keyId, message: credential.message, token, note });
      await this.#save({ ...shown, state: 'spent' });
      return verdict;
    });
  }

  remove(id: string): Promise<void> {
    return exclusively(id, () => this.#store.entries.delete(id));
  }

  async #send(spend: Parameters<typeof site.spend>[0]): Promise<'accepted' | 'already-spent'> {
    try {
      this.#measure('verify', await site.spend(spend));
      return 'accepted';
    } catch (error) {
      if (error instanceof Refusal && error.code === 'already-spent') return error.code;
      throw error;
    }
  }

  #save(entry: Entry): Promise<void> {
    return this.#store.entries.put(entry.id, entry);
  }

  /** Reads the entry afresh under its lock, since another tab may have used it. */
  #withEntry<Result>(
    id: string,
    use: (entry: Entry, publicKey: IssuerPublicKey) => Promise<Result>,
  ): Promise<Result> {
    return exclusively(id, async () => {
      const entry = await this.#store.entries.get(id);
      if (!entry) throw new Error('That credential is no longer in the wallet.');
      return use(entry, await this.pinnedKey());
    });
  }
}

async function exclusively<Result>(id: string, work: () => Promise<Result>): Promise<Result> {
  return navigator.locks.request(`pqveil-demo-blind/${id}`, work);
}
