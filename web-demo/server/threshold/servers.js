import { execFile, fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Refusal } from '../refusal.js';

const NO_NODE =
  'Its two servers need a Node with post-quantum TLS. Install Node 24, set PQVEIL_NODE24 to it, and start ' +
  'the demo again. The other demos work without it.';

/** @param {string} node */
async function checkNode(node) {
  await promisify(execFile)(node, ['-e', "tls.createSecureContext({ ecdhCurve: 'X25519MLKEM768' })"]).catch(
    () => {
      throw new Refusal(503, 'unsupported-runtime', NO_NODE);
    },
  );
}

/**
 * @param {string} execPath
 * @param {AbortSignal | undefined} signal
 */
function launch(execPath, signal) {
  const child = fork(new URL('./party.js', import.meta.url), { execPath, execArgv: [] });
  const kill = () => child.kill();
  signal?.addEventListener('abort', kill);
  const ended = once(child, 'exit').catch(() => {});
  const server = {
    url: '',
    isUp: true,
    /** @param {object} message Sent first. */
    async answer(message) {
      child.send(message);
      const reply = await Promise.race([once(child, 'message'), ended.then(() => undefined)]);
      if (!reply) throw new Refusal(503, 'unavailable', 'A server did not start. The demo’s log says why.');
      return reply[0];
    },
    async stop() {
      kill();
      await ended;
    },
  };
  void ended.then(() => {
    server.isUp = false;
    signal?.removeEventListener('abort', kill);
  });
  return server;
}

/** Parties 1 and 2, as two processes that end with this one. The browser is party 0. */
export class PartyServers {
  /** @type {ReturnType<typeof launch>[]} */
  #servers = [];
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #options;

  /** @param {{ folder: string, signal?: AbortSignal | undefined, node?: string }} options */
  constructor(options) {
    this.#options = options;
  }

  /**
   * Starts them on first use, so that the other demos never wait for them.
   * @param {string[]} origins The pages that may call them.
   */
  list(origins) {
    return this.#inTurn(async () => this.#servers.length > 0 || this.#start(origins));
  }

  /** @param {string[]} origins */
  revive(origins) {
    return this.#inTurn(
      async () => this.#servers.filter(({ isUp }) => isUp).length === 2 || this.#start(origins),
    );
  }

  stopLast() {
    return this.#inTurn(async () => this.#servers.at(-1)?.stop());
  }

  /** @param {() => Promise<unknown>} change */
  #inTurn(change) {
    const done = this.#queue.then(change).then(() => this.#servers.map(({ url, isUp }) => ({ url, isUp })));
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {string[]} origins */
  async #start(origins) {
    const { folder, signal, node = process.env.PQVEIL_NODE24 || process.execPath } = this.#options;
    await checkNode(node);
    // Both start anew, since each start picks new ports.
    await Promise.all(this.#servers.splice(0).map((server) => server.stop()));
    signal?.throwIfAborted();

    const servers = [launch(node, signal), launch(node, signal)];
    try {
      const hellos = await Promise.all(
        servers.map((server, at) => server.answer({ folder: join(folder, `party-${at + 1}`) })),
      );
      const entries = hellos.map(({ certificate }) => ({ host: '127.0.0.1', port: 0, certificate }));
      // In order, since the second dials the first.
      for (const [at, server] of servers.entries()) {
        const [index, parties] = [at + 1, ['browser', ...entries]];
        const { url, port } = await server.answer({ index, parties, origins });
        server.url = url;
        Object.assign(entries[at] ?? {}, { port });
      }
    } catch (error) {
      await Promise.all(servers.map((server) => server.stop()));
      throw error;
    }
    this.#servers = servers;
  }
}
