// Stored requests whose fate the page can find out without sending them again, by asking `<path>/answer` for their id.
import { post } from '../http.ts';
import { type Sent, storedRequests } from './stored-requests.ts';

export interface Answered<Fields, Answer> {
  sent: Sent<Fields>;
  answer: Answer;
}

/** `onAnswer` gets every answer, however it came. */
export function recoverable<Fields extends object, Answer>(
  path: string,
  onAnswer: (answered: Answered<Fields, Answer>) => void,
) {
  const requests = storedRequests<Fields>(`${path}/requests`);
  const ask = ({ id }: Sent<Fields>, signal?: AbortSignal) =>
    post<Answer | null>(`${path}/answer`, { id }, signal);

  function confirm(sent: Sent<Fields>, answer: Answer): Answered<Fields, Answer> {
    onAnswer({ sent, answer });
    requests.forget(sent.id);
    return { sent, answer };
  }

  /** Gives the unconfirmed requests that the server turns out to have taken. */
  async function recover(signal?: AbortSignal): Promise<Answered<Fields, Answer>[]> {
    const found = [];
    for (const sent of requests.unconfirmed()) {
      const answer = await ask(sent, signal);
      if (answer) found.push(confirm(sent, answer));
    }
    return found;
  }

  /** If only the reply is lost, this still succeeds. */
  async function deliver(sent: Sent<Fields>, send: () => Promise<Answer>, signal: AbortSignal) {
    const answer = await requests.deliver(sent, send).catch(async (error) => {
      const isPending = requests.unconfirmed().some(({ id }) => id === sent.id);
      const first = isPending && (await ask(sent, signal).catch(() => null));
      if (first) return first;
      throw error;
    });
    return confirm(sent, answer);
  }

  return { ...requests, recover, deliver };
}
