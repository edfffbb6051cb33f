import type { Challenge } from '../privacy-pass/challenge.ts';
import { createClient, type TokenSource } from '../privacy-pass/client.ts';
import type { Wallet } from './wallet.ts';

/** A client that confirms a token once the site has answered it. After a server error it may still be unspent. */
export function confirmingFetch(wallet: Wallet): typeof fetch {
  return async (input, init) => {
    let sent: [Challenge, Uint8Array] | undefined;
    const tokens: TokenSource = {
      async takeToken(challenge, options) {
        const token = await wallet.takeToken(challenge, options);
        if (token) sent = [challenge, token];
        return token;
      },
      tokenRefused(challenge, token) {
        sent = undefined;
        return wallet.tokenRefused(challenge, token);
      },
    };
    const response = await createClient({ tokens })(input, init);
    // The response has been paid for, so it is returned even if this fails. The token then stays undelivered.
    if (sent && response.status < 500) await wallet.tokenDelivered(...sent).catch(() => {});
    return response;
  };
}
