import assert from 'node:assert/strict';
import { secp256k1 } from '@noble/curves/secp256k1.js';
import { approvalFor, PqveilError } from 'pqveil/threshold';
import { encodeCall, encodeFailure, toJson } from '../../dist/threshold/wire.js';
import { changeOf } from './support/changes.js';
import { Group, member, membersOf } from './support/group.js';
import { EXPORT, PUBLIC_KEY, REFRESH, SETUP, SIGN, Trio } from './support/trio.js';

export const title = 'Threshold keys';
export const pages = ['formats/threshold.md'];
export const fixtures = ['threshold', 'threshold-members'];
export const about = `In \`threshold-messages.json\`, three parties run each operation in turn. It has each \`call\` to a server, party 0's \`answer\`
and the messages from party 0 to party 1, with all three stored shares after the set-up and the refresh. In
\`threshold-changes.json\` they add party 3, rebuild party 1 and remove party 0. It has each approval, every message to
the newcomer or else to party 3, and the stored shares. The first fixture has shares of format 1 that are settled or in the middle of a refresh,
and the first user's exported shares with the key that they give. The second has five shares in the middle of a rebuild.`;

export const made = {
  async 'threshold-messages'() {
    const [trio, text, bytes] = [await Trio.open(), {}, {}];
    for (const request of [SETUP, PUBLIC_KEY, SIGN, EXPORT, REFRESH]) {
      const { operation, users, digests } = request;
      const [result] = await trio.run(request);
      if (digests) {
        const [{ signature }] = result.signatures;
        assert.ok(secp256k1.verify(signature, digests[0], result.publicKeys[0], { prehash: false }));
      }
      const inBytes = { ...request, users: users?.map((user) => new TextEncoder().encode(user)) };
      const id = crypto.getRandomValues(new Uint8Array(16));
      text[operation] = {
        call: encodeCall({ id, credential: 'a login', request: inBytes }),
        answer: toJson({ result }),
      };
      const sent = trio.sent.filter(({ from, to }) => from === 0 && to === 1);
      for (const [index, { message }] of sent.entries()) bytes[`${operation} message ${index}`] = message;
      if (!users)
        for (const [party, share] of trio.shares.entries()) bytes[`${operation} share ${party}`] = share;
    }
    text.failure = encodeFailure(new PqveilError('peer-unavailable', 'Party 2 did not answer.', { peer: 2 }));
    return { text, bytes };
  },

  async 'threshold-changes'() {
    const [group, text, bytes] = [await Group.open(await Group.sharesOf(0, 1, 2), 4), {}, {}];
    const rebuilt = [member(1, 101), ...membersOf(2, 3)];
    for (const [party, share] of group.shares.slice(0, 3).entries()) bytes[`setup share ${party}`] = share;
    for (const [operation, members, rest] of [
      ['add', membersOf(0, 1, 2, 3), { newcomers: [3] }],
      ['rebuild', [member(0), ...rebuilt], { newcomers: [1] }],
      ['remove', rebuilt],
    ]) {
      const change = changeOf(group.shares, operation, members, rest);
      await group.run(change);
      text[operation] = { approval: approvalFor(change) };
      const watched = rest?.newcomers[0] ?? 3;
      for (const { from, round, message } of group.sent.filter(({ to }) => to === watched))
        bytes[`${operation} round ${round} from ${from}`] = message;
      for (const { index } of members) bytes[`${operation} share ${index}`] = group.shares[index];
    }
    return { text, bytes };
  },
};
