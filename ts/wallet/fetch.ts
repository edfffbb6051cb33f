import type { Challenge } from '../privacy-pass/challenge.ts';
import { createClient, type TokenSource } from '../privacy-pass/client.ts';
import { readBody } from '../runtime/http.ts';
import type { Wallet } from './wallet.ts';

/** What a proxy answers by itself, before any verifier has seen the token. */
const PROXY_STATUSES = [400, 408, 413, 429, 431];

const mayBeUnspent = ({ status }: Response) => status >= 500 || PROXY_STATUSES.includes(status);

/** The refusal's code. The body is left for the caller. */
function codeOf(refusal: Response): Promise<unknown> {
  return readBody(refusal.clone(), 4096)
    .then((body) => JSON.parse(new TextDecoder().decode(body)).code)
    .catch(() => undefined);
}

/** A client that confirms a token once the site has answered it, unless it may still be unspent. */
export function confirmingFetch(wallet: Wallet, keyRefused: (token: Uint8Array) => void): typeof fetch {
  return async (input, init) => {
    let latest: Response;
    let sent: [Challenge, Uint8Array] | undefined;
    const tokens: TokenSource = {
      async takeToken(challenge, options) {
        const token = await wallet.takeToken(challenge, options);
        if (token) sent = [challenge, token];
        return token;
      },
      async tokenRefused(challenge, token) {
        sent = undefined;
        // The verifier may only be behind the issuer, and take this token later.
        if ((await codeOf(latest)) === 'wrong-key') keyRefused(token);
        else await wallet.tokenRefused(challenge, token);
      },
    };
    const watched: typeof fetch = async (...request) => {
      latest = await fetch(...request);
      return latest;
    };
    const response = await createClient({ tokens, fetch: watched })(input, init);
    // The response has been paid for, so it is returned even if this fails. The token then stays undelivered.
    if (sent && !mayBeUnspent(response)) await wallet.tokenDelivered(...sent).catch(() => {});
    return response;
  };
}
