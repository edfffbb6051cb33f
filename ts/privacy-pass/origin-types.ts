/** What an origin takes and gives. */
import type { IssuerPublicKey } from '../blind/issuer-public-key.ts';
import type { SessionOptions } from '../session/sessions.ts';
import type { Handler } from '../shared/http/http.ts';
import type { Schedule, ScheduledPublicKey } from './rotation.ts';
import type { SpentTokens } from './spent-tokens.ts';

/** Where tokens are verified, such as a pool of workers. */
export interface Verifier {
  /** What `publicKey.verify()` says. The key is a `privacyPassKey()`. */
  verify(options: {
    publicKey: IssuerPublicKey;
    token: Uint8Array;
    message: Uint8Array;
  }): boolean | Promise<boolean>;
}

/** What `createOrigin()` takes. */
export interface OriginOptions {
  /** The issuer's host, with a port unless that is 443. */
  issuerName: string;
  /**
   * This site's hosts, in the same form. Every server that accepts its tokens lists the same ones. Changing the
   * list or its order voids stocked tokens.
   */
  originNames: readonly string[];
  /** The issuer's public keys, and when each is in force. */
  keys: Schedule<ScheduledPublicKey>;
  /** The store that all of the site's servers share. */
  spentTokens: SpentTokens;
  /** The default verifies on the calling thread. */
  verifier?: Verifier | undefined;
  /**
   * 32 bytes that tie a token to a request, and are the same for its retry. It must not read the body. Such tokens
   * cannot be stocked.
   */
  redemptionContext?: ((request: Request) => Uint8Array | Promise<Uint8Array>) | undefined;
  /** Sent with a challenge, as advice: for how many seconds it can be answered. */
  maxAge?: number | undefined;
  /**
   * Whether a challenge carries the newest key if it fits, which is the default. Other libraries may need it, and pqveil's
   * clients do not. `false` leaves over 3 KB more for a response's other headers, under a proxy's limit.
   */
  keyInChallenge?: boolean | undefined;
  /** Makes each token also open a short session, whose requests need none. `{}` takes the defaults. */
  session?: SessionOptions | undefined;
  /** The path of the script that installs the service worker. A refused navigation then gets a page that runs it. */
  pageScript?: string | undefined;
  /** Told why a request got 503, such as that the database failed. The default is `console.error`. */
  onError?: ((error: unknown) => void) | undefined;
}

/** A spent token, or the response that refuses the request. */
export type Redemption =
  | {
      ok: true;
      /** The request, taken out of its envelope if it had one. */
      request: Request;
      keyId: string;
      /** The spent token's nonce in hexadecimal, which is its `id` in a wallet. A session has none. */
      tokenId?: string;
      /** Set if a session admitted the request, and no token was spent. */
      inSession?: true;
      /** What to send in place of `response`: it is private, and tells the client that its token is spent. */
      respond(response: Response): Response;
    }
  | { ok: false; response: Response };

/** What `createOrigin()` gives. */
export interface Origin {
  /** Verifies and spends a request's token. */
  redeem(request: Request): Promise<Redemption>;
  /** A handler that runs `handler` once for each valid token, and challenges every other request. Its responses are private. */
  protect(handler: (request: Request) => Response | Promise<Response>): Handler;
}
