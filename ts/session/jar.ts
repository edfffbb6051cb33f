/** The sessions that a client holds. Unlike a browser's cookie jar it takes nothing else, so nothing else is sent. */
import { unlessAborted } from '../shared/checks/signal.ts';
import { isUnder, readOffer } from './wire.ts';

export interface HeldPass {
  origin: string;
  path: string;
  pair: string;
  /** By this clock, in milliseconds since 1970. */
  endsAt: number;
}

/** Where passes outlive the client, for a service worker, which the browser stops whenever it is idle. */
export interface PassStorage {
  load(): Promise<HeldPass[]>;
  save(passes: HeldPass[]): Promise<void>;
}

const MAX_HELD = 64;
/** Keeps `Authorization` far below a proxy's limit. */
const MAX_SENT = 4;

const nameOf = ({ pair }: { pair: string }) => pair.split('=', 1)[0];

export class SessionJar {
  readonly #storage: PassStorage | undefined;
  /** By origin, the payment that may be about to open a session. */
  readonly #opening = new Map<string, Promise<unknown>>();
  #loaded: Promise<void> | undefined;
  /** The newest first. */
  #held: HeldPass[] = [];

  constructor(storage?: PassStorage) {
    this.#storage = storage;
  }

  /** The passes that cover `url`, spelled as `Cookie` is. */
  async passesFor({ origin, pathname }: URL): Promise<string> {
    this.#loaded ??= this.#storage?.load().then((held) => void this.#held.push(...held));
    await this.#loaded;
    return this.#held
      .filter((pass) => pass.origin === origin && pass.endsAt > Date.now() && isUnder(pathname, pass.path))
      .slice(0, MAX_SENT)
      .map(({ pair }) => pair)
      .join('; ');
  }

  /** Keeps the session that a paid response offers, and says whether there was one. */
  async keep({ origin }: URL, response: Response): Promise<boolean> {
    const offer = readOffer(response);
    if (!offer) return false;
    const { pair, path, seconds } = offer;
    const others = this.#held.filter(
      (pass) => pass.endsAt > Date.now() && (pass.origin !== origin || nameOf(pass) !== nameOf(offer)),
    );
    this.#held = [{ origin, path, pair, endsAt: Date.now() + 1000 * seconds }, ...others].slice(0, MAX_HELD);
    await this.#storage?.save(this.#held);
    return true;
  }

  /**
   * What a refused request does next: it tries passes other than those that it `sent`, or it pays and then calls `end`.
   * It waits for a payment that is under way. If that opens no session, all who waited pay side by side.
   */
  async turn(url: URL, sent: string, signal: AbortSignal): Promise<{ passes: string } | { end(): void }> {
    for (let hasWaited = false; ; hasWaited = true) {
      const passes = await this.passesFor(url);
      if (passes && passes !== sent) return { passes };
      const opening = this.#opening.get(url.origin);
      if (!opening) return { end: this.#announce(url.origin) };
      if (hasWaited) return { end() {} };
      await unlessAborted(signal, () => opening);
    }
  }

  #announce(origin: string): () => void {
    const settled = new AbortController();
    this.#opening.set(origin, new Promise((resolve) => settled.signal.addEventListener('abort', resolve)));
    return () => {
      this.#opening.delete(origin);
      settled.abort();
    };
  }
}
