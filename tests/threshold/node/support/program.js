// What the tests run under Node 24: parties, or a caller that needs its TLS. Each message names an action.

import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { connect } from 'node:tls';
import {
  changeMembers,
  Party,
  rebuildWithServers,
  requestFromServers,
  runWithServers,
} from 'pqveil/threshold';
import { createIdentity, FileShareStore, startParty } from 'pqveil/threshold/node';

const never = new Promise(() => {});
const stores = new Map();
/** By the path of each party's store. */
const servers = new Map();
const faults = new Map();
const seen = new Map();
let release = () => {};

/** The credential says what the hook does. */
function authorize(index, path, call) {
  seen.set(path, [...(seen.get(path) ?? []), structuredClone(call)]);
  if (call.credential.startsWith('held'))
    return new Promise((resolve) => {
      release = resolve;
    });
  if (call.credential === 'throw') throw new Error('the password is swordfish');
  if (call.credential === 'hang') return never;
  if (call.credential === 'truthy') return 'yes';
  if (call.credential.endsWith('/meddle')) call.request.users[0].fill(0);
  return call.credential.split('/')[0] === `for ${index}`;
}

function withFaults(store, path) {
  const own = () => faults.get(path) ?? {};
  const step = () => own().stepsToLive-- === 0 && die();
  return {
    load: () => (own().loadDelay ? setTimeout(own().loadDelay) : Promise.resolve()).then(() => store.load()),
    async save(share) {
      step();
      await store.save(share);
      step();
    },
    close: () => store.close(),
  };
}

const die = () => process.kill(process.pid, 'SIGKILL');
const ROUND_BYTE = 3;
/** Where this process dies in a change of members: as it is about to send the `nth` message of a `round`. */
let doom;
const { change } = Party.prototype;
Party.prototype.change = function ({ link, ...options }) {
  async function send(peer, message) {
    if (message[ROUND_BYTE] === doom?.round && --doom.nth === 0) {
      // What it has sent so far gets time to leave.
      await setTimeout(30);
      die();
    }
    return link.send(peer, message);
  }
  return change.call(this, { ...options, link: { ...link, send } });
};

function storeAt(path) {
  if (!stores.has(path))
    stores.set(
      path,
      FileShareStore.open({ path }).then((store) => withFaults(store, path)),
    );
  return stores.get(path);
}

const actions = {
  createIdentity: (options) => createIdentity(options),
  requestFromServers,
  async start({ hasAccounts, hasBrokenLog, recoveryCode, ...options }, path) {
    await servers.get(path)?.close();
    const server = await startParty({
      store: hasAccounts ? ({ credential }) => storeAt(path + credential.split('/')[1]) : await storeAt(path),
      authorize: (call) => authorize(options.index, path, call),
      approveRebuild: recoveryCode && (({ credential }) => credential.endsWith(`/${recoveryCode}`)),
      onError() {
        if (hasBrokenLog) throw new Error('the log is full');
      },
      ...options,
    });
    servers.set(path, server);
    return { url: server.url, port: server.port };
  },
  async stop(_, path) {
    await servers.get(path).close();
    await (await stores.get(path))?.close();
    stores.delete(path);
  },
  setFaults: (given, path) => void faults.set(path, given),
  setDoom(given) {
    doom = given;
  },
  takeCalls: (_, path) => seen.get(path)?.splice(0) ?? [],
  /** Lets the held hook allow its call, and gives the paths of the stores that have been asked for. */
  async release() {
    release(true);
    await setTimeout(0);
    return [...stores.keys()];
  },
  /** Opens each path twice at once, and keeps what opens. */
  async openTwice(paths) {
    const outcomes = [];
    for (const path of paths) {
      const both = await Promise.allSettled([0, 1].map(() => FileShareStore.open({ path })));
      outcomes.push(both.map(({ reason }) => reason?.code ?? 'open').sort());
    }
    return outcomes;
  },
  async play({ index, path, allowExport, ...options }) {
    const play = options.change ? changeMembers : options.request ? runWithServers : rebuildWithServers;
    return play({
      party: await Party.open({ index, store: await storeAt(path), allowExport }),
      ...options,
    });
  },
  async reopen(path) {
    const store = await FileShareStore.open({ path });
    await store.close();
    await (await FileShareStore.open({ path })).close();
    return store.load();
  },
  /** Connects twice, offering the first session to the second. Writes `send`, and waits for the server to hang up. */
  async handshake({ send, ...options }) {
    const outcomes = [];
    let session;
    for (const _ of [0, 1]) {
      const outcome = {};
      const socket = connect({ host: '127.0.0.1', rejectUnauthorized: false, session, ...options }, () => {
        Object.assign(outcome, { protocol: socket.getProtocol(), resumed: socket.isSessionReused() });
        socket.write(send ?? '');
      });
      socket.on('session', (ticket) => {
        session = ticket;
      });
      await once(socket.resume(), 'close').catch((error) => Object.assign(outcome, { error: error.code }));
      outcomes.push(outcome);
    }
    return outcomes;
  },
  /** Stays connected, as a peer that has sent these bytes. */
  async sendAsPeer({ send, ...options }) {
    const socket = connect({ host: '127.0.0.1', rejectUnauthorized: false, ...options });
    await once(socket, 'secureConnect');
    socket.on('error', () => {}).write(send);
  },
};

// Where a broken onError is reported.
console.error = () => {};
process.on('disconnect', () => process.exit());
process.on('message', async ({ id, action, argument, path }) => {
  try {
    process.send({ id, value: await actions[action](argument, path) });
  } catch ({ name, code, message, peer }) {
    process.send({ id, error: { name, code, message, peer } });
  }
});
