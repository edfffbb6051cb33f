export const TIMEOUT_MILLISECONDS = 15_000;
export const NO_ANSWER = 'The server did not answer. Check that it runs, then try again.';

/** The server's own "no", as opposed to a request that went unanswered. */
export class Refusal extends Error {
  readonly code: string;
  readonly status: number;

  constructor({ code, message }: { code: string; message: string }, status: number) {
    super(message);
    this.code = code;
    this.status = status;
  }
}

export function get<Answer>(path: string): Promise<Answer> {
  return call(path, { cache: 'no-store' });
}

export function post<Answer>(path: string, body: object): Promise<Answer> {
  const headers = { 'Content-Type': 'application/json' };
  return call(path, { method: 'POST', headers, body: JSON.stringify(body) });
}

export function getFile(path: string, signal: AbortSignal): Promise<Blob> {
  return call(path, { cache: 'no-store', signal }, (response) => response.blob());
}

async function call<Answer>(
  path: string,
  init: RequestInit,
  read: (response: Response) => Promise<Answer> = (response) => response.json(),
): Promise<Answer> {
  const signal = init.signal ?? AbortSignal.timeout(TIMEOUT_MILLISECONDS);
  const { response, body } = await fetch(`/api/${path}`, { ...init, signal })
    .then(async (response) => ({ response, body: await (response.ok ? read(response) : response.json()) }))
    .catch((cause) => {
      throw new Error(NO_ANSWER, { cause });
    });
  if (!response.ok) throw new Refusal(body, response.status);
  return body;
}
