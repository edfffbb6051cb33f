import assert from 'node:assert/strict';
import { KeyShare } from 'pqveil/mpc';
import { readFixture } from '../support/fixtures.js';
import { connect, evaluate, PROTOCOLS } from './support/parties.js';

export const title = 'Two-party PRFs';
export const pages = ['formats/mpc.md'];
export const fixtures = ['mpc-'];
export const about = `A fixture has the shares of a key, the \`input\` that its \`data\` hashes to, and the \`output\`. The \`-messages\` file of its name
has what each party sends to open a session and to evaluate that input, numbered in the order of sending.`;

async function messagesOf(protocol) {
  const { text, bytes: stored } = readFixture(`mpc-${protocol}`);
  const keys = await Promise.all(text.keys.map((key) => KeyShare.fromText(key)));
  const pair = await connect(keys[0].prf, keys);
  assert.deepEqual(await evaluate(pair, [stored.input]), [stored.output]);
  const named = (stage, byParty) =>
    byParty.flatMap((sent, party) =>
      sent.map((message, index) => [`party ${party} ${stage} ${index}`, message]),
    );
  return { bytes: Object.fromEntries([...named('opening', pair.opened), ...named('call', pair.sent)]) };
}

export const made = Object.fromEntries(
  PROTOCOLS.map((protocol) => [`mpc-${protocol}-messages`, () => messagesOf(protocol)]),
);
