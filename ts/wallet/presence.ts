/** Whether a tab or a worker is still there. The browser releases a Web Lock when its holder goes away. */

/** Holds a lock of a fresh name until `end` aborts, and gives the name. */
export function announce(end?: AbortSignal): Promise<string> {
  const name = `pqveil-presence/${crypto.randomUUID()}`;
  return new Promise((resolve, reject) => {
    const hold = () => {
      resolve(name);
      return end?.aborted || new Promise((release) => end?.addEventListener('abort', release));
    };
    navigator.locks.request(name, hold).catch(reject);
  });
}

export async function present(): Promise<Set<string | undefined>> {
  const { held = [] } = await navigator.locks.query();
  return new Set(held.map(({ name }) => name));
}

export async function gone(name: string): Promise<void> {
  await navigator.locks.request(name, () => {});
}
