// The cases of any blind scheme, and the subjects of those whose modules load on first use.

import { Credential, IssuerKey, IssuerPublicKey } from 'pqveil/blind';
import { accepted, context, newMessage } from '../../bench/cases.js';
import { isOneMore, longestToken, MOST_MEMORY_MIB, metadataFor } from './blind-modules.js';

/** A request fixes how many attempts the issuer needs, and an honest new one can cost a whole tree. */
function withAnotherTarget(request) {
  const other = request.slice();
  crypto.getRandomValues(other.subarray(-16));
  return other;
}

export async function createCases(scheme, { isLong = false, tracing = false } = {}) {
  const issuer = await IssuerKey.generate({ scheme, tracing });
  const publicKey = await IssuerPublicKey.fromBytes(issuer.publicKey.toBytes());
  const metadata = metadataFor(scheme);
  const start = (message) => publicKey.request({ message, metadata, tracing });
  const issue = (request) => issuer.issue(request, { metadata });
  const answered = (message) => {
    const pending = start(message);
    return { pending, response: issue(pending.request) };
  };
  const message = newMessage();
  const { pending, response } = answered(message);
  const credential = pending.finalize(response);
  const token = credential.show({ context });
  const verify = () => accepted(publicKey.verify({ token, message, metadata, context }));
  verify();
  const [stored, prepared] = [credential.toBytes(), credential.prepare()];

  return {
    operations: {
      request: { prepare: newMessage, run: (message) => start(message).request },
      issue: { prepare: () => withAnotherTarget(pending.request), run: issue },
      'finalize + show': {
        prepare: () => answered(newMessage()),
        run: ({ pending, response }) => pending.finalize(response).show({ context }),
        isLong,
      },
      // Those follow their request, and so have its draft. This credential's is used up, as after a restart.
      ...(isOneMore(scheme) && { 'cold show': { run: () => credential.show({ context }), isLong } }),
      ...(prepared && {
        load: { run: () => Credential.fromBytes(stored, { publicKey }) },
        'prepared show': { run: () => credential.show({ context, prepared }) },
      }),
      verify: { run: verify, isLong },
    },
    sizes: {
      ...publicKey.sizes,
      credential: credential.toBytes().length,
      'public key': publicKey.toBytes().length,
    },
  };
}

/** The `fast` and `short` schemes of a family. `show` and `verify` are the fast one's targets, in Y. */
export function family(name, { show, verify }) {
  return ['fast', 'short'].map((profile) => {
    const scheme = `${name}-${profile}`;
    const isSlow = profile === 'short' || /shake-mayo[35]/.test(name);
    const tokenKind = isOneMore(scheme) ? 'holder-key' : 'conservative';
    const time = profile === 'fast' ? { 'finalize + show': show, verify } : {};
    return {
      name: scheme,
      ours: true,
      isSlow,
      targets: {
        time,
        size: { token: longestToken({ scheme, format: 2, tokenKind }) },
        memory: MOST_MEMORY_MIB,
      },
      create: () => createCases(scheme, { isLong: isSlow && !name.endsWith('1') }),
    };
  });
}
