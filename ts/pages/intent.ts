/**
 * Whether the user meant a request. Another site can send the browser here as often as it likes, and hide that it did.
 * So only this site's own links and forms always pay, and all else draws on an allowance that only the user refills.
 */
import { memory } from './memory.ts';
import type { FetchEvent, WorkerScope } from './scope.ts';

/** `unsure` is a typed address or a bookmark, which another site can imitate, or what such a page loads. */
export type Source = 'own' | 'unsure' | 'foreign';

interface State {
  /** Since the user last acted. */
  unaskedViews: number;
  /** Pages by their clients' ids, the newest last. Any other is `unsure`. */
  pages: [string, Source][];
}

const MAX_PAGES = 64;
/** For how long a page's word of a click holds, and how long a navigation waits for that word to catch up with it. */
const ANNOUNCEMENT = { holdsMs: 5000, waitMs: 200 };
/** Under these a page has hidden its referrer. A typed address has none of them. */
const HIDING_POLICIES = ['no-referrer', 'same-origin'];

export const isOwnUrl = (url: string) => URL.canParse(url) && new URL(url).origin === location.origin;

const sourceOfPage = ({ pages }: State, page: string) => pages.find(([id]) => id === page)?.[1] ?? 'unsure';
const withoutFragment = (url: string) => url.split('#', 1)[0];

export class Intent {
  readonly #memory = memory<State>('intent', { unaskedViews: 0, pages: [] });
  readonly #most: number;
  readonly #clients: WorkerScope['clients'];
  #state: Promise<State> | undefined;
  #announced: { path: string; at: number } | undefined;

  constructor(unaskedViews: number, clients: WorkerScope['clients']) {
    this.#clients = clients;
    this.#most = unaskedViews;
  }

  #read(): Promise<State> {
    this.#state ??= this.#memory.load();
    return this.#state;
  }

  #note(state: State, page: string, source: Source): Promise<void> {
    if (page)
      state.pages = [...state.pages.filter(([id]) => id !== page), [page, source] as [string, Source]].slice(
        -MAX_PAGES,
      );
    return this.#memory.save(state);
  }

  /** A page of this site says that the user has followed a link or sent a form, in case it hides its referrer. */
  announce(path: string): void {
    this.#announced = { path, at: Date.now() };
  }

  async #wasAnnounced({ url }: Request): Promise<boolean> {
    const matches = () =>
      this.#announced?.path === new URL(url).pathname &&
      Date.now() - this.#announced.at < ANNOUNCEMENT.holdsMs;
    if (!matches()) await new Promise((resolve) => setTimeout(resolve, ANNOUNCEMENT.waitMs));
    if (!matches()) return false;
    this.#announced = undefined;
    return true;
  }

  /** A frame is trusted no more than the page that holds it, which is known only by its address. */
  async #sourceOfFrame(state: State, { referrer }: Request): Promise<Source> {
    const holders = (await this.#clients.matchAll()).filter(({ url }) => withoutFragment(url) === referrer);
    const sources = holders.map(({ id }) => sourceOfPage(state, id));
    if (sources.includes('foreign')) return 'foreign';
    return sources.length > 0 && !sources.includes('unsure') ? 'own' : 'unsure';
  }

  async #sourceOf(state: State, { request, resultingClientId }: FetchEvent): Promise<Source> {
    const { referrer, referrerPolicy, method } = request;
    if (request.destination !== 'document')
      return isOwnUrl(referrer) ? this.#sourceOfFrame(state, request) : 'foreign';
    // Another site can move through a tab's history.
    if (isOwnUrl(referrer)) return request.isHistoryNavigation ? 'unsure' : 'own';
    if (referrer !== '') return 'foreign';
    if (method === 'GET' && !HIDING_POLICIES.includes(referrerPolicy)) return 'unsure';
    // A navigation keeps its id through the site's own redirects.
    const isOwn = sourceOfPage(state, resultingClientId) === 'own' || (await this.#wasAnnounced(request));
    return isOwn ? 'own' : 'foreign';
  }

  /** Notes how the page that a navigation makes was reached. */
  async arrive(event: FetchEvent): Promise<Source> {
    const state = await this.#read();
    const source = await this.#sourceOf(state, event);
    const isTop = event.request.destination === 'document';
    const isRedirect = sourceOfPage(state, event.resultingClientId) === 'own';
    if (source === 'own' && isTop && !isRedirect) state.unaskedViews = 0;
    // A free page that another site links to may show its pictures. One that it frames may not.
    const isLinked = source === 'foreign' && isTop;
    await this.#note(state, event.resultingClientId, isLinked ? 'unsure' : source);
    return source;
  }

  /** The user has clicked or typed in one of this site's pages. */
  async refill(): Promise<void> {
    const state = await this.#read();
    if (state.unaskedViews === 0) return;
    state.unaskedViews = 0;
    await this.#memory.save(state);
  }

  /** Whether a page may spend tokens. One that is `unsure` takes a view from the allowance, and then may. */
  async allows(page: string): Promise<boolean> {
    const state = await this.#read();
    const source = sourceOfPage(state, page);
    if (source !== 'unsure') return source === 'own';
    if (state.unaskedViews >= this.#most) return false;
    state.unaskedViews++;
    await this.#note(state, page, 'own');
    return true;
  }
}
