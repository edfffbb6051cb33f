// The two-party protocols. A time is both parties' work, and traffic is both directions, each for one evaluation, with
// its oblivious transfers.

import { KeyShare, localLinks, MpcSession, WeakPrf } from 'pqveil/mpc';
import { newMessage } from '../bench/cases.js';

/** The draft's size, which is not secure. */
const DRAFT = { n: 256, t: 81 };
const WARM_UP_ITEMS = 128;
/** After this many inputs, `f2f3` and `f3f2` set up silent transfers in their next call. */
const SWITCH_ITEMS = 1_024;

async function keyed(protocol, size) {
  const prf = await WeakPrf.from({ protocol, size });
  const isOprf = protocol.includes('oprf');
  const keys = await Promise.all(Array.from({ length: isOprf ? 1 : 2 }, () => KeyShare.generate({ prf })));
  return { prf, keys, isOprf };
}

async function openSessions({ prf, keys }) {
  const meter = { bytes: 0 };
  const openings = localLinks(2).map((link, party) => {
    function send(peer, message) {
      meter.bytes += message.length;
      link.send(peer, message);
    }
    return MpcSession.open({
      prf,
      index: party,
      key: keys[party],
      link: { ...link, send },
      timeoutMs: 60_000,
    });
  });
  return { sessions: await Promise.all(openings), meter };
}

function opening(protocol) {
  async function create() {
    const holders = await keyed(protocol);
    const { meter } = await openSessions(holders);
    return { operations: { time: { run: () => openSessions(holders) } }, sizes: { traffic: meter.bytes } };
  }
  return { name: `${protocol}, opening a session`, ours: true, create };
}

/** `online` is the part of a circulant protocol's `time` and `traffic` that needs the inputs. */
function batch(protocol, count, { size, targets } = {}) {
  async function create({ mostItems = count } = {}) {
    const { prf, keys, isOprf } = await keyed(protocol, size);
    const { sessions, meter } = await openSessions({ prf, keys });
    const sizes = {};

    function newBatch(length) {
      const inputs = Array.from({ length }, () => prf.hashInput(newMessage()));
      const shares = inputs.map((input) => prf.split(input));
      const options = isOprf
        ? [{}, { inputs }]
        : [0, 1].map((party) => ({ inputs: shares.map((pair) => pair[party]) }));
      return { inputs, options };
    }
    async function preprocess(batch) {
      for (const [party, correlations] of (
        await Promise.all(sessions.map((each) => each.preprocess({ count: batch.inputs.length })))
      ).entries())
        batch.options[party].correlations = correlations;
      return batch;
    }
    const evaluate = ({ options }) =>
      Promise.all(sessions.map((each, party) => each.evaluate(options[party])));
    async function run(batch) {
      const start = meter.bytes;
      if (size) await preprocess(batch);
      const preprocessed = meter.bytes;
      const outputs = await evaluate(batch);
      const eachSince = (bytes) => Math.ceil((meter.bytes - bytes) / batch.inputs.length);
      sizes.traffic = eachSince(start);
      if (size) sizes['online traffic'] = eachSince(preprocessed);
      return outputs;
    }

    const items = Math.min(count, mostItems);
    if (items > SWITCH_ITEMS) await run(newBatch(SWITCH_ITEMS));
    const few = newBatch(Math.min(items, WARM_UP_ITEMS));
    const [first, second] = await run(few);
    const outputs = isOprf ? second : first.map((share, index) => prf.combine([share, second[index]]));
    if (String(outputs) !== String(prf.evaluate({ keys, inputs: few.inputs })))
      throw new Error('The protocol gave a wrong output.');

    const operations = { time: { prepare: () => newBatch(items), run, items, isLong: true } };
    if (size)
      operations.online = { prepare: () => preprocess(newBatch(items)), run: evaluate, items, isLong: true };
    return { operations, sizes };
  }
  const name = `${protocol}${size ? ` at n = ${size.n}` : ''}, batch of ${count.toLocaleString('en-US')}`;
  return { name, ours: true, targets, create };
}

export const title = 'Two-party PRFs';
export const subpath = 'pqveil/mpc';
export const summarySizes = ['traffic'];

export const subjects = [
  opening('f2f3'),
  batch('f2f3', 4_096, { targets: { time: { time: 0.12 }, size: { traffic: 400 } } }),
  batch('f3f2', 4_096),
  batch('garbled', 512),
  ...['circulant', 'circulant-oprf1', 'circulant-oprf2'].map((protocol) =>
    batch(protocol, 1_024, { size: DRAFT }),
  ),
];
