// What the page itself keeps over a reload: what was typed, and what the sites answered. Secrets are in the wallet.
import { currentVisit } from '../visit.ts';

/** `tab` is for a private draft: it survives a reload, and goes when the tab is closed. */
export type Lifetime = 'browser' | 'tab';

const storage = (lifetime: Lifetime) => (lifetime === 'tab' ? sessionStorage : localStorage);

/** What the browser refused to store. It lasts until the page is closed, and each later write tries again. */
const unsaved = new Map<string, { value: unknown; lifetime: Lifetime }>();

export const hasUnsaved = () => unsaved.size > 0;

/** Has a `change` event after each write, for the frame's warning. */
export const saving = new EventTarget();

function storeUnsaved(): void {
  for (const [key, { value, lifetime }] of unsaved) {
    try {
      if (value === undefined) storage(lifetime).removeItem(key);
      else storage(lifetime).setItem(key, JSON.stringify(value));
      unsaved.delete(key);
    } catch {
      // It stays in the map.
    }
  }
  saving.dispatchEvent(new Event('change'));
}

export function saved<Value>(name: string, lifetime: Lifetime = 'browser') {
  const key = `pqveil-demo/${name}`;
  return {
    read(): Value | undefined {
      if (unsaved.has(key)) return unsaved.get(key)?.value as Value | undefined;
      try {
        return JSON.parse(storage(lifetime).getItem(key) ?? 'null') ?? undefined;
      } catch {
        return undefined;
      }
    },
    /** Says whether the value will survive a reload. */
    write(value: Value | undefined): boolean {
      unsaved.set(key, { value, lifetime });
      storeUnsaved();
      return !unsaved.has(key);
    },
    /** Calls `listener` when another tab writes the value, until the visitor leaves the section. */
    follow(listener: () => void): void {
      addEventListener('storage', (event) => event.key === key && listener(), { signal: currentVisit() });
    },
  };
}
