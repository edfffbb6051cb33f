// Calls to the demo's API. Each throws a `Refusal` if the server said no, and otherwise a `Problem`.
import { BUSY, NO_ANSWER, Problem, Refusal } from './forms/problems.ts';

export const TIMEOUT_MILLISECONDS = 15_000;

export async function get<Answer>(path: string, signal?: AbortSignal): Promise<Answer> {
  return answerOf(await call(path, { cache: 'no-store' }, signal));
}

export async function post<Answer>(path: string, body: object, signal?: AbortSignal): Promise<Answer> {
  const headers = { 'Content-Type': 'application/json' };
  return answerOf(await call(path, { method: 'POST', headers, body: JSON.stringify(body) }, signal));
}

export async function getFile(path: string, signal: AbortSignal): Promise<Blob> {
  const response = await call(path, { cache: 'no-store' }, signal);
  if (!response.ok) await answerOf(response);
  return response.blob().catch(unanswered);
}

/** The JSON of a response, also of one that the wallet fetched. Anything else is a proxy's page. */
export async function answerOf<Answer>(response: Response): Promise<Answer> {
  const text = await response.text().catch(unanswered);
  let body: { code: string; message: string } | null;
  try {
    body = JSON.parse(text);
  } catch (cause) {
    throw new Problem(BUSY, { cause });
  }
  if (response.ok) return body as Answer;
  if (typeof body?.code !== 'string' || typeof body.message !== 'string') throw new Problem(BUSY);
  throw new Refusal(body, response.status);
}

/** `fetch`, for the package's clients too. */
export const reach: typeof fetch = (...args) => fetch(...args).catch(unanswered);

function call(path: string, init: RequestInit, signal = AbortSignal.timeout(TIMEOUT_MILLISECONDS)) {
  return reach(`/api/${path}`, { ...init, signal });
}

function unanswered(cause: unknown): never {
  throw new Problem(NO_ANSWER, { cause });
}
