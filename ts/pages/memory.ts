/** A small value that outlives the service worker, which the browser stops whenever it is idle. */

const CACHE_NAME = 'pqveil-pages-1';

export interface Memory<T> {
  load(): Promise<T>;
  save(value: T): Promise<void>;
}

/** `fallback` stands in for a value that is missing or unreadable. Losing one must cost no more than a token or a click. */
export function memory<T>(name: string, fallback: T): Memory<T> {
  const address = new URL(`/${name}`, location.href);
  let saving = Promise.resolve();
  return {
    async load() {
      const stored = caches.match(address, { cacheName: CACHE_NAME });
      return (await stored.then((response) => response?.json()).catch(reportError)) ?? fallback;
    },
    save(value) {
      const put = async () => (await caches.open(CACHE_NAME)).put(address, Response.json(value));
      saving = saving.then(put).catch(reportError);
      return saving;
    },
  };
}
