import { execFile, fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { DataFolder } from '../data-folder.ts';
import { Refusal } from '../refusal.ts';
import type { Orders, Replies } from './messages.ts';

export interface PartyOptions extends DataFolder {
  /** The program that runs the parties. */
  node?: string;
}

interface Listed {
  url: string | undefined;
  isUp: boolean;
}

const NO_NODE =
  'Its two servers need a Node with post-quantum TLS. Install Node 24, set PQVEIL_NODE24 to it, and start ' +
  'the demo again. The other demos work without it.';

async function checkNode(node: string): Promise<void> {
  await promisify(execFile)(node, ['-e', "tls.createSecureContext({ ecdhCurve: 'X25519MLKEM768' })"]).catch(
    () => {
      throw new Refusal(503, 'unsupported-runtime', NO_NODE);
    },
  );
}

function launch(execPath: string, signal: AbortSignal) {
  const child = fork(new URL('./party.ts', import.meta.url), { execPath, execArgv: [] });
  const kill = () => child.kill();
  signal.addEventListener('abort', kill);
  const ended = once(child, 'exit').catch(() => {});
  const server = {
    url: undefined as Listed['url'],
    isUp: true,
    /** Sends an order, and waits for its reply. */
    async answer<Step extends keyof Orders>(order: Orders[Step]): Promise<Replies[Step]> {
      child.send(order);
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
    signal.removeEventListener('abort', kill);
  });
  return server;
}

/** Parties 1 and 2, as two processes that end with this one. The browser is party 0. */
export class PartyServers {
  #servers: ReturnType<typeof launch>[] = [];
  #queue: Promise<unknown> = Promise.resolve();
  readonly #options: PartyOptions;

  constructor(options: PartyOptions) {
    this.#options = options;
  }

  /**
   * Starts them on first use, so that the other demos never wait for them.
   * @param origins The pages that may call them.
   */
  list(origins: string[]): Promise<Listed[]> {
    return this.#inTurn(async () => this.#servers.length > 0 || this.#start(origins));
  }

  revive(origins: string[]): Promise<Listed[]> {
    return this.#inTurn(
      async () => this.#servers.filter(({ isUp }) => isUp).length === 2 || this.#start(origins),
    );
  }

  stopLast(): Promise<Listed[]> {
    return this.#inTurn(async () => this.#servers.at(-1)?.stop());
  }

  #inTurn(change: () => Promise<unknown>): Promise<Listed[]> {
    const done = this.#queue.then(change).then(() => this.#servers.map(({ url, isUp }) => ({ url, isUp })));
    this.#queue = done.catch(() => {});
    return done;
  }

  async #start(origins: string[]): Promise<void> {
    const { folder, signal, node = process.env.PQVEIL_NODE24 || process.execPath } = this.#options;
    await checkNode(node);
    // Both start anew, since each start picks new ports.
    await Promise.all(this.#servers.splice(0).map((server) => server.stop()));
    signal.throwIfAborted();

    const servers = [launch(node, signal), launch(node, signal)];
    try {
      const hellos = await Promise.all(
        servers.map((server, at) => server.answer<'identify'>({ folder: join(folder, `party-${at + 1}`) })),
      );
      const entries = hellos.map(({ certificate }) => ({ host: '127.0.0.1', port: 0, certificate }));
      // In order, since the second dials the first.
      for (const [at, server] of servers.entries()) {
        const { url, port } = await server.answer<'start'>({
          index: at + 1,
          parties: ['browser', ...entries],
          origins,
        });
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
