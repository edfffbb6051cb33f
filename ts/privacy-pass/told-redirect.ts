/**
 * A browser hides a redirect's headers from scripts, and with them its receipt and its session. A client that says
 * `redirect="tell"` gets a paid redirect as 200, with the real status in `Cache-Control`.
 */
import { directivesOf } from '../session/wire.ts';
import { cancelBody } from '../shared/http/http.ts';

export const REDIRECTS = [301, 302, 303, 307, 308];

const directiveFor = (status: number) => `pqveil-redirect=${status}`;

/** `response` is one whose headers can be changed. */
export function tellRedirect(response: Response): Response {
  if (!REDIRECTS.includes(response.status) || !response.headers.has('location')) return response;
  response.headers.append('cache-control', directiveFor(response.status));
  return new Response(response.body, { headers: response.headers });
}

/** The redirect that a response tells of, or else the response. */
export function restoreRedirect(response: Response): Response {
  const status = REDIRECTS.find((each) => directivesOf(response).includes(directiveFor(each)));
  if (!status) return response;
  cancelBody(response);
  return Response.redirect(new URL(response.headers.get('location') ?? '', response.url), status);
}
