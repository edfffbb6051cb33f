/** The parts of a service worker's world that are used. TypeScript's own types for them cannot stand beside a page's. */

interface ExtendableEvent {
  waitUntil(work: Promise<unknown>): void;
}

export interface FetchEvent extends ExtendableEvent {
  request: Request & { isHistoryNavigation?: boolean };
  /** The page that asks. */
  clientId: string;
  /** The page that a navigation makes. */
  resultingClientId: string;
  respondWith(response: Promise<Response>): void;
}

/** What a page posts, with a port for the reply. The worker's other messages are left alone. */
export interface Command {
  pqveil: 'claim' | 'used' | 'going' | 'top-up';
  /** Where the user is `going`. */
  path?: string;
}

export interface Events {
  install: ExtendableEvent;
  fetch: FetchEvent;
  message: ExtendableEvent & { data: Partial<Command> | null; ports: readonly MessagePort[] };
}

export interface WorkerScope {
  clients: { claim(): Promise<void>; matchAll(): Promise<{ id: string; url: string }[]> };
  skipWaiting(): Promise<void>;
  addEventListener<Type extends keyof Events>(type: Type, listener: (event: Events[Type]) => void): void;
}
