// Plays each step twice on the same inputs, with a stuck random source and the given clocks. Prints what was sent.

import { createHash } from 'node:crypto';
import { KeyShare, MpcSession, WeakPrf } from 'pqveil/mpc';
import { OprfKey, OprfQuery, OprfSession } from 'pqveil/oprf';
import { Party } from 'pqveil/threshold';
import { withoutHedge } from '../../support/hedge.js';

const [wall, steady] = process.argv.slice(2).map(Number);
crypto.getRandomValues = (array) => array.fill(7);
Date.now = () => wall;
performance.now = () => steady;

/** The first message that `start` sends. */
const firstMessage = (start) =>
  new Promise((resolve) => {
    const link = { send: (_, message) => resolve(message), receive: () => Promise.reject(new Error()) };
    start(link).catch(() => {});
  });

const [mode, inputs] = ['am', ['a']];
const key = await OprfKey.generate({ mode });
const { request: query } = await withoutHedge(() => OprfQuery.create({ mode, inputs }));
const openSession = () =>
  withoutHedge(async () => {
    const client = await OprfSession.create({ mode });
    const server = key.accept(client.request);
    client.connect(server.response);
    return { opening: client.request, server, batch: client.query({ inputs }).request };
  });
const prf = await WeakPrf.from({ protocol: 'f2f3' });
const share = await KeyShare.generate({ prf });
const party = await Party.open({ index: 0, store: { load: async () => undefined, save: async () => {} } });

const steps = {
  "an OPRF server's session": async () => key.accept((await openSession()).opening).response,
  "an OPRF server's batch": () => openSession().then(({ server, batch }) => server.respond(batch)),
  "an OPRF server's response": () => key.respond(query),
  "an OPRF client's query": async () => (await OprfQuery.create({ mode, inputs })).request,
  "an OPRF client's opening": async () => (await OprfSession.create({ mode })).request,
  'a two-party opening': () => firstMessage((link) => MpcSession.open({ prf, index: 0, key: share, link })),
  "a threshold party's nonce": () =>
    firstMessage((link) => party.run({ request: { operation: 'public-key', users: inputs }, link })),
};

const digest = (bytes) => createHash('sha256').update(bytes).digest('hex');
const sent = {};
for (const [name, step] of Object.entries(steps)) sent[name] = [digest(await step()), digest(await step())];
console.log(JSON.stringify(sent));
