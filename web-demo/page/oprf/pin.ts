// Which key this browser checks the server's answers against. It trusts the first that it sees, and no other unless asked.
import { OprfPublicKey, PqveilError } from 'pqveil/oprf';
import { button, type Task } from '../forms/panel.ts';
import { saved } from '../forms/saved.ts';
import { get } from '../http.ts';

async function pinCurrent(path: string, signal: AbortSignal): Promise<OprfPublicKey> {
  const key = await OprfPublicKey.fromText(await get<string>(path, signal));
  saved<string>(path).write(key.toText());
  return key;
}

/** `run` belongs to the form that has the button. */
export function pinView(run: (task: Task) => void) {
  /** Where the server has offered another key than the pinned one. */
  let changedAt = '';
  const element = button('Trust the new key', () => run(trust));
  const hide = () => void Object.assign(element, { hidden: true });

  const trust: Task = async ({ signal }) => {
    await pinCurrent(changedAt, signal);
    element.parentElement?.querySelector('button')?.focus();
    hide();
    return ['plain', 'The server’s new key is pinned. Try again.'];
  };

  /** Runs `work` with the key that is pinned for `path`, the address of that key. */
  async function using<Result>(
    path: string,
    signal: AbortSignal,
    work: (key: OprfPublicKey) => Promise<Result>,
  ) {
    hide();
    const text = saved<string>(path).read();
    try {
      return await work(await (text === undefined ? pinCurrent(path, signal) : OprfPublicKey.fromText(text)));
    } catch (error) {
      changedAt = path;
      element.hidden = !(error instanceof PqveilError && error.code === 'wrong-key');
      throw error;
    }
  }

  hide();
  return { element, using, hide };
}
