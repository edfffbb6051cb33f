// Which key this browser checks the server's answers against. It trusts the first that it sees, and no other unless asked.
import { OprfPublicKey } from 'pqveil/oprf';
import { el } from '../dom.js';
import { saved } from '../forms/saved.js';
import { get } from '../http.js';
import type { Run } from '../tasks.js';
import { OtherKey, type Service } from './server.js';

export function pinView(service: Service, run: Run) {
  const element = el('button', { hidden: true }, 'Trust the new key');

  /** Runs `work` with the pinned key. `query` names the account, if the service has those. */
  async function using<Result>(
    query: string,
    work: (key: OprfPublicKey) => Promise<Result>,
  ): Promise<Result> {
    const path = `${service}/key${query}`;
    const pinned = saved<string>(path);
    async function pinCurrent(): Promise<OprfPublicKey> {
      const key = await OprfPublicKey.fromText(await get<string>(path));
      pinned.write(key.toText());
      return key;
    }

    element.hidden = true;
    const text = pinned.read();
    try {
      return await work(await (text === undefined ? pinCurrent() : OprfPublicKey.fromText(text)));
    } catch (error) {
      element.hidden = !(error instanceof OtherKey);
      element.onclick = () =>
        run(async () => {
          await pinCurrent();
          element.parentElement?.querySelector('button')?.focus();
          element.hidden = true;
          return ['plain', 'The server’s new key is pinned. Try again.'];
        });
      throw error;
    }
  }

  return { element, using };
}
