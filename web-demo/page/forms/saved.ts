// What the page itself keeps over a reload: what was typed, and what the sites answered. Secrets are in the wallet.
import { currentVisit } from '../visit.js';

/** What the browser refused to store. It lasts until the page is closed, and each later write tries again. */
const unsaved = new Map<string, unknown>();

export const hasUnsaved = () => unsaved.size > 0;

/** Has a `change` event after each write, for the frame's warning. */
export const saving = new EventTarget();

function storeUnsaved(): void {
  for (const [key, value] of unsaved) {
    try {
      if (value === undefined) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify(value));
      unsaved.delete(key);
    } catch {
      // It stays in the map.
    }
  }
  saving.dispatchEvent(new Event('change'));
}

export function saved<Value>(name: string) {
  const key = `pqveil-demo/${name}`;
  return {
    read(): Value | undefined {
      if (unsaved.has(key)) return unsaved.get(key) as Value | undefined;
      try {
        return JSON.parse(localStorage.getItem(key) ?? 'null') ?? undefined;
      } catch {
        return undefined;
      }
    },
    /** Says whether the value will survive a reload. */
    write(value: Value | undefined): boolean {
      unsaved.set(key, value);
      storeUnsaved();
      return !unsaved.has(key);
    },
    /** Calls `listener` when another tab writes the value, until the visitor leaves the section. */
    follow(listener: () => void): void {
      addEventListener('storage', (event) => event.key === key && listener(), { signal: currentVisit() });
    },
  };
}
