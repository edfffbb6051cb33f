import { constants } from 'node:crypto';
import { createSecureContext } from 'node:tls';
import { PqveilError } from '../../shared/checks/error.ts';

/** @internal The only TLS that a party speaks. With no tickets and no session cache, nothing can be resumed. */
export const TLS_OPTIONS = {
  minVersion: 'TLSv1.3',
  ecdhCurve: 'X25519MLKEM768',
  secureOptions: constants.SSL_OP_NO_TICKET,
} as const;

/** Throws on a Node that cannot run a party. */
export function checkRuntime(): void {
  try {
    createSecureContext(TLS_OPTIONS);
  } catch (cause) {
    throw new PqveilError(
      'unsupported-runtime',
      `A party needs the post-quantum key exchange X25519MLKEM768, which Node ${process.versions.node} with OpenSSL ${process.versions.openssl} lacks. Use Node 24.`,
      { cause },
    );
  }
}
