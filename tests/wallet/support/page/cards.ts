// Short forms of the calls that tests of cards and credits repeat.
import { type PaymentQuestion, PqveilError, type ShowingQuestion } from 'pqveil/wallet';

/** What the user has been asked since the page loaded. */
const questions: { texts: string[]; isRetry: boolean; obstacle?: string; left?: number; price?: number }[] =
  [];

function answering(answer: boolean) {
  return ({ learns, isRetry, obstacle, left, price }: ShowingQuestion & PaymentQuestion) => {
    questions.push({ texts: learns.map(({ text }) => text), isRetry, obstacle: obstacle?.code, left, price });
    return answer;
  };
}

/** The response's status, or the error's code. */
function ending(work: Promise<Response>): Promise<number | string> {
  return work.then(
    ({ status }) => status,
    (error) => (error instanceof PqveilError ? error.code : String(error)),
  );
}

const show = (path: string, init: RequestInit & { card?: string } = {}, answer = true) =>
  ending(wallet.cards.fetch(`http://${path}`, { ...init, consent: answering(answer) as never }));

export const cards = {
  questions,
  show,
  get: (person = 'alice') => wallet.cards.get({ issuer: 'id.localhost', headers: { authorization: person } }),
  post: (body: string) => show('forum.localhost/posts', { method: 'POST', body }),
  buy: (order = 'first') => wallet.credits.buy({ issuer: 'shop.localhost', order }),
  pay: (price: number, answer = true) =>
    ending(
      wallet.credits.fetch(`http://shop.localhost/article?price=${price}`, {
        consent: answering(answer) as never,
      }),
    ),
  /** Each balance's amount, and how much of that is pending. */
  amounts: async () => (await wallet.credits.list()).map(({ amount, pending }) => [amount, pending]),
};
