/** The paths that have just taken a token, and so can be sent the next one unasked. It is never stored. */
import type { Challenge } from './challenge.ts';
import { isSafe, type SiteRequest } from './site-request.ts';

/** Sending unasked tells a site that this client paid at the path lately, so the memory is short. */
const LIFETIME_SECONDS = 300;
/** A path that did not want the token that it was sent may be free for some requests. It must ask, for this long. */
const DISTRUST_MS = 3_600_000;
const MAX_PATHS = 256;

/** Cookies or a login may be what makes a request free, and the site would then see a token beside them. */
export function isAnonymous({ base, init }: SiteRequest): boolean {
  return init.credentials === 'omit' && !base.headers.has('authorization');
}

/** A write is known only with its query, which may be what makes it free. */
function nameOf(request: SiteRequest): string {
  const { origin, pathname, search } = new URL(request.base.url);
  return `${request.base.method} ${origin}${pathname}${isSafe(request) ? '' : search}`;
}

export class KnownChallenges {
  /** Without a challenge, the path is distrusted. The least recently used is first. */
  readonly #paths = new Map<string, { challenge?: Challenge; endsAt: number }>();

  #find(request: SiteRequest) {
    const entry = this.#paths.get(nameOf(request));
    return entry && entry.endsAt > Date.now() ? entry : undefined;
  }

  #put(request: SiteRequest, lifetime: number, known: { challenge?: Challenge }): void {
    this.#paths.delete(nameOf(request));
    this.#paths.set(nameOf(request), { ...known, endsAt: Date.now() + lifetime });
    if (this.#paths.size > MAX_PATHS) this.#paths.delete(this.#paths.keys().next().value as string);
  }

  get(request: SiteRequest): Challenge | undefined {
    return isAnonymous(request) ? this.#find(request)?.challenge : undefined;
  }

  /** After the origin's receipt. A redemption context or a key could be this client's alone, so neither is kept. */
  learn(request: SiteRequest, { tokenKey: _, ...challenge }: Challenge): void {
    const entry = this.#find(request);
    if (!isAnonymous(request) || challenge.redemptionContext.length > 0 || (entry && !entry.challenge))
      return;
    this.#put(request, 1000 * Math.min(challenge.maxAge ?? Infinity, LIFETIME_SECONDS), { challenge });
  }

  forget(request: SiteRequest): void {
    if (this.get(request)) this.#paths.delete(nameOf(request));
  }

  distrust(request: SiteRequest): void {
    this.#put(request, DISTRUST_MS, {});
  }
}
