/** A guard's sessions. One holds only where the very policy that was proved is asked, and while its key is in force. */
import type { Sessions } from '../../session/sessions.ts';
import type { IssuerPublicKey } from '../issuer-public-key.ts';
import { attributesFromJson, attributesToJson, policyToJson } from '../json.ts';
import type { Policy } from '../types.ts';
import type { RouteSessions } from './gate.ts';
import type { Shown } from './guard.ts';
import type { Listed } from './keys.ts';

interface Kept extends Pick<Shown, 'pseudonym' | 'tag'> {
  keyId: string;
  disclosed: unknown;
}

export function guardSessions(
  sessions: Sessions,
  { origin }: URL,
): RouteSessions<Listed<IssuerPublicKey>, Shown> {
  const termsOf = (key: IssuerPublicKey, policy: Policy) => [origin, key.name, policyToJson(key, policy)];
  return {
    open(request, { publicKey }, { disclosed, pseudonym, tag, policy }) {
      const { keyId } = publicKey;
      const kept: Kept = { keyId, disclosed: attributesToJson(publicKey, disclosed), pseudonym, tag };
      return sessions.open(request, termsOf(publicKey, policy), kept);
    },

    async resume(request, keys, policy) {
      // All keys have one name and one schema.
      const [{ publicKey }] = keys;
      const isListed = ({ keyId }: Kept) => keys.some((entry) => entry.publicKey.keyId === keyId);
      const cookies = request.headers.get('cookie') ?? '';
      const kept = await sessions.resume(request, cookies, termsOf(publicKey, policy), isListed);
      if (!kept) return undefined;
      const { pseudonym, tag } = kept;
      return {
        disclosed: attributesFromJson(publicKey, kept.disclosed),
        pseudonym,
        tag,
        policy,
        inSession: true,
      };
    },
  };
}
