// A request that changes something is stored with an id before it is sent. The server gives a repeated id
// its first answer, so sending it again, also after a reload, acts once.
import { Refusal } from './problems.ts';
import { saved } from './saved.ts';

export type Sent<Fields> = Fields & { id: string };

/** Whether the server has turned a request down for good, so that a retry would change nothing. */
export const isFinal = (error: unknown) =>
  error instanceof Refusal && error.status < 500 && error.status !== 429;

/** `Fields` are JSON, and hold everything that a retry needs. */
export function storedRequests<Fields extends object>(name: string) {
  const store = saved<Sent<Fields>[]>(name);
  /** The requests that have had no answer, oldest first. */
  const unconfirmed = () => store.read() ?? [];

  /** Stores a request. The same fields get the same id, for as long as that is unconfirmed. */
  function begin(fields: Fields): Sent<Fields> {
    const isSame = (sent: Sent<Fields>) =>
      JSON.stringify({ ...fields, id: sent.id }) === JSON.stringify(sent);
    const earlier = unconfirmed().find(isSame);
    if (earlier) return earlier;
    const sent = { ...fields, id: crypto.randomUUID() };
    store.write([...unconfirmed(), sent]);
    return sent;
  }

  function forget(id: string): void {
    const others = unconfirmed().filter((sent) => sent.id !== id);
    store.write(others.length > 0 ? others : undefined);
  }

  /** Forgets the request once the server has accepted it, or has refused it for good. */
  async function deliver<Answer>(sent: Sent<Fields>, send: (sent: Sent<Fields>) => Promise<Answer>) {
    try {
      const answer = await send(sent);
      forget(sent.id);
      return answer;
    } catch (error) {
      if (isFinal(error)) forget(sent.id);
      throw error;
    }
  }

  return { unconfirmed, begin, deliver, forget, follow: store.follow };
}
