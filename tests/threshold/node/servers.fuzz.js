// The calls, answers and frames of a threshold party's server. That needs Node 24, so these go without sockets.
import assert from 'node:assert/strict';
import { EventEmitter } from 'node:events';
import { MAX_MESSAGE_BYTES, requestFromServers } from 'pqveil/threshold';
import { socketChannel } from '../../../dist/threshold/node/channel.js';
import { decodeCall, encodeCall, toJson } from '../../../dist/threshold/wire.js';
import { join, mutateJson } from '../../fuzz/mutations.js';

const filled = (length) => new Uint8Array(length).fill(length);
const users = [filled(5), filled(9)];
const publicKeys = [filled(33), filled(33)];
const REQUESTS = [
  { operation: 'setup' },
  { operation: 'public-key', users },
  { operation: 'sign', users, digests: [filled(32), filled(32)] },
];
const RESULTS = [
  { keyId: 'ab'.repeat(32), epoch: 1 },
  { publicKeys },
  { publicKeys, signatures: [0, 1].map((recovery) => ({ signature: filled(64), recovery })) },
];
const ANSWERS = RESULTS.map((result) => toJson({ result }));
const FAILURE = toJson({ error: { code: 'busy', message: 'Try again.', peer: 2, left: true } });
const servers = [0, 1, 2].map((index) => ({ url: `https://${index}.example`, credential: `for ${index}` }));

/** Party 1 gives `answer`, and the others tell the truth. */
function ask(index, answer) {
  const fetch = async (url) => new Response(url.startsWith(servers[1].url) ? answer : ANSWERS[index]);
  return requestFromServers({ servers, request: REQUESTS[index], fetch });
}

/** The messages that a peer may send before one is read. */
function framesIn(stream) {
  const frames = [];
  for (let rest = Buffer.from(stream); rest.length >= 4 && frames.length < 2; ) {
    const length = rest.readUInt32BE();
    if (length > Math.min(MAX_MESSAGE_BYTES, rest.length - 4)) break;
    frames.push(rest.subarray(4, 4 + length));
    rest = rest.subarray(4 + length);
  }
  return frames;
}

/** However the stream is cut into pieces, the channel gives the same frames, and then a typed error. */
async function checkFrames(stream) {
  const socket = Object.assign(new EventEmitter(), {
    setNoDelay: () => socket,
    destroy: () => socket.removeAllListeners('data'),
  });
  const channel = socketChannel(0, Promise.resolve(socket), new AbortController().signal, 0);
  await new Promise(setImmediate);
  for (let at = 0, size; at < stream.length; at += size) {
    size = 1 + (crypto.getRandomValues(new Uint8Array(1))[0] % 9) ** 2;
    socket.emit('data', Buffer.from(stream.subarray(at, at + size)));
  }
  socket.emit('close');
  const frames = framesIn(stream);
  for (const frame of frames) assert.deepEqual(await channel.receive().catch(String), frame);
  await assert.rejects(channel.receive(), ({ code }) =>
    ['peer-unavailable', 'inconsistent-peer'].includes(code),
  );
  return frames.length > 0;
}

const frame = (length) => join([0, 0, 0, length], filled(length));

const members = [0, 1, 4].map((index) => ({ index, fingerprint: `${index + 1}`.repeat(64) }));
const TASKS = [
  ...REQUESTS.map((request) => ({ request, parties: [0, 1, 4] })),
  { change: { operation: 'rebuild', keyId: 'ab'.repeat(32), epoch: 1, members, newcomers: [4] } },
  { status: true },
];

export const targets = [
  {
    name: "a party's call",
    cases: 50,
    prepare: () => ({
      samples: TASKS.map((task) => encodeCall(filled(16), 'a secret', task)),
      mutate: mutateJson,
      check(text) {
        const call = decodeCall(text);
        const { id, credential, ...task } = call;
        const status = task.parties.length === 0;
        assert.deepEqual(decodeCall(encodeCall(id, credential, { ...task, status })), call);
      },
    }),
  },
  {
    name: "a party's answer",
    cases: 20,
    prepare: () => ({
      samples: ANSWERS,
      mutate: mutateJson,
      check: async (answer, index) => assert.deepEqual(await ask(index, answer), RESULTS[index]),
    }),
  },
  {
    name: "a party's failure",
    cases: 10,
    prepare: () => ({
      samples: [FAILURE],
      mutate: mutateJson,
      check: (answer) => assert.rejects(ask(0, answer), { name: 'PqveilError' }),
    }),
  },
  {
    name: "a party's frames",
    cases: 50,
    prepare: () => ({
      samples: [join(frame(7), frame(40)), join(frame(0), frame(1), frame(2))],
      check: checkFrames,
    }),
  },
];
