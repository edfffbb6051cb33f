/** The worker's cryptography for member keys. It keeps the last ring and the last poll, which the page can post again. */
import { LinkableRing, MemberKey, MemberPublicKey, MessageDigest } from '../../linkable/index.ts';
// The subpath's index would make bundlers build the tally's worker into this one.
import { Poll } from '../../linkable/poll/poll.ts';
import { spelling } from '../../linkable/poll/terms.ts';
import { type Encoded, parse, wipingAfter } from '../parsing.ts';
import type { Signed } from '../signing.ts';
import type { Parcel } from './courier.ts';

/** Opens parcels. One without contents gives `undefined`, unless it has the name of the last that was opened. */
function keepingLast<E, T>(read: (contents: E) => Promise<T>) {
  let last: { name: string; value: T } | undefined;
  return async ({ name, contents }: Parcel<E>): Promise<T | undefined> => {
    if (last?.name === name) return last.value;
    if (contents === undefined) return undefined;
    const value = await read(contents);
    last = { name, value };
    return value;
  };
}

const openRing = keepingLast((contents: Encoded) => parse(LinkableRing, contents));
const openPoll = keepingLast((contents: string) => Poll.fromText(contents));

async function withKey<T>(secret: Uint8Array, use: (key: MemberKey) => T): Promise<T> {
  return wipingAfter(await MemberKey.fromBytes(secret), use);
}

export const linkable = {
  async makeKey(encoded: Encoded | undefined) {
    const made = await (encoded === undefined ? MemberKey.generate() : parse(MemberKey, encoded));
    return wipingAfter(made, (key) => ({
      keyId: key.publicKey.keyId,
      publicKey: key.publicKey.toText(),
      secret: key.toBytes(),
    }));
  },

  /** With no scope, the signature is unlinkable and has no tag. */
  async sign(parcel: Parcel<Encoded>, secret: Uint8Array, options: Signed, scope: string | undefined) {
    try {
      const ring = await openRing(parcel);
      if (!ring) return undefined;
      const signed = { ...options, message: await MessageDigest.from(options.message) };
      return await withKey(secret, (key) =>
        scope === undefined
          ? { signature: ring.signUnlinkable({ key, ...signed }), tag: '' }
          : ring.sign({ key, scope, ...signed }),
      );
    } finally {
      secret.fill(0);
    }
  },

  async readPoll(parcel: Parcel<string>, publicKeys: string[]) {
    const poll = await openPoll(parcel);
    if (!poll) return undefined;
    const keys = await Promise.all(publicKeys.map((text) => MemberPublicKey.fromText(text)));
    const { id, origin, question, choices, ring } = poll;
    const keyIds = keys.filter((key) => ring.has(key)).map(({ keyId }) => keyId);
    return { id, origin, question, choices, size: ring.size, keyIds };
  },

  /** `origin` is where the ballot would go. */
  async vote(parcel: Parcel<string>, secret: Uint8Array, choice: string, origin: string) {
    try {
      const poll = await openPoll(parcel);
      if (!poll) return undefined;
      return await withKey(secret, (key) => ({
        pollId: poll.id,
        question: poll.question,
        line: poll.vote({ key, choice, origin }),
        choice: spelling(choice),
        tag: key.tag({ scope: poll.scope }),
      }));
    } finally {
      secret.fill(0);
    }
  },
};
