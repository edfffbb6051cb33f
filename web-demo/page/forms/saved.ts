// What the page itself keeps over a reload: what was typed, and what the sites answered. Secrets are in the wallet.

/** What the browser refused to store. It lasts until the page is closed. */
const unsaved = new Map<string, unknown>();

export const hasUnsaved = () => unsaved.size > 0;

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
    write(value: Value | undefined): void {
      try {
        if (value === undefined) localStorage.removeItem(key);
        else localStorage.setItem(key, JSON.stringify(value));
        unsaved.delete(key);
      } catch {
        unsaved.set(key, value);
      }
    },
  };
}
