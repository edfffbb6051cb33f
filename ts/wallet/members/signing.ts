import { named, string } from '../../shared/checks/arguments.ts';
import { PqveilError } from '../../shared/checks/error.ts';
import type { Services } from '../services.ts';
import { signedPart } from '../signing.ts';
import { deliver, namedRing } from './courier.ts';
import { withSecret } from './keys.ts';
import type { MemberSignOptions, ScopedSignature, ScopedSignOptions } from './types.ts';

const OPTIONS = ['keyId', 'ring', 'message', 'context', 'profile'] as const;
const MAX_SCOPE_LENGTH = 1024;

/** An origin has no space, so no scope of one origin is another's, or a poll's, which begins with `pqveil-poll `. */
function tiedToOrigin(scope: unknown): string {
  const name = string('scope', scope, MAX_SCOPE_LENGTH);
  if (name === '') {
    const message = 'scope is empty. Name what a member may do once, or call members.signUnlinkable().';
    throw new PqveilError('invalid-argument', message);
  }
  // Unlike the global `origin`, this cannot be replaced by a script's variable.
  const { origin } = location;
  if (/^[^ ]+:\/\/[^ ]+$/.test(origin)) return `${origin} ${name}`;
  throw new PqveilError('forbidden', 'This page has no origin of its own. Serve it from HTTPS or localhost.');
}

function signWith(services: Services, options: MemberSignOptions, scope?: string) {
  const [keyId, ring, signed] = [
    string('keyId', options.keyId),
    namedRing(options.ring),
    signedPart(options),
  ];
  return withSecret(services, keyId, (secret) =>
    deliver(ring, (parcel) => services.worker.call('linkable', 'sign', parcel, secret, signed, scope)),
  );
}

export async function sign(services: Services, options: ScopedSignOptions): Promise<ScopedSignature> {
  const scope = tiedToOrigin(named('members.sign()', options, [...OPTIONS, 'scope']).scope);
  return { ...(await signWith(services, options, scope)), scope };
}

export async function signUnlinkable(
  services: Services,
  options: MemberSignOptions,
): Promise<Uint8Array<ArrayBuffer>> {
  return (await signWith(services, named('members.signUnlinkable()', options, [...OPTIONS]))).signature;
}
