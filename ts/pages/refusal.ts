/** What the service worker answers when it has not paid. */
import type { PqveilError } from '../shared/checks/error.ts';
import { errorResponse } from '../shared/http/server.ts';
import { CONTINUE, noticeHtml, noticeResponse } from './notice.ts';
import type { Notice, Settings, TokenWorkerOptions } from './options.ts';

type Reason = Notice['reason'];

const STATUSES: Record<Reason, number> = { ask: 401, foreign: 403, login: 401, quota: 429, failed: 503 };
const TEXTS: Record<Reason, string> = {
  ask: 'Opening it spends one of yours. The site does not learn whose it was.',
  foreign: 'The request did not come from a page of this site, so nothing was sent or spent.',
  login: 'Log in to get some.',
  quota: 'You have used all of yours for now.',
  failed: 'None could be used just now. Try again shortly.',
};

export function reasonFor({ code }: PqveilError): Reason {
  return code === 'forbidden' ? 'login' : code === 'rate-limited' ? 'quota' : 'failed';
}

export function noticeFor(
  reason: Reason,
  { issuer }: Settings,
  render: TokenWorkerOptions['notice'],
): Response {
  const login = issuer.loginUrl === undefined ? undefined : { href: issuer.loginUrl, label: 'Log in' };
  const notice = {
    reason,
    text: TEXTS[reason],
    link: reason === 'ask' ? CONTINUE : reason === 'login' ? login : undefined,
  };
  return noticeResponse(render ? render(notice) : noticeHtml(notice.text, notice.link), STATUSES[reason]);
}

/** For a script's request, which can read the error's `code`. */
export function errorFor(error: PqveilError): Response {
  return errorResponse(error, STATUSES[reasonFor(error)]);
}
