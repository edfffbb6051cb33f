/** The gateway's connections to its upstream, and whether it could make one now. */
import { once } from 'node:events';
import { Agent } from 'node:http';
import { Agent as TlsAgent } from 'node:https';
import { connect, isIP, type Socket } from 'node:net';
import { connect as connectTls } from 'node:tls';

/** Under the two seconds after which Gunicorn closes an idle connection. A request that met that close would be lost. */
const IDLE_MS = 1000;
const CONNECT_MS = 5000;

export class Connections {
  readonly agent: Agent;
  readonly #connect: () => Socket;
  readonly #connected: 'connect' | 'secureConnect';
  readonly #onChange: (failure: unknown) => void;
  #probe: Promise<boolean> | undefined;
  #last = { isUp: true, time: Number.NEGATIVE_INFINITY };

  /** `onChange` is told why the upstream is down, and gets `undefined` once it is back. */
  constructor(url: URL, onChange: (failure: unknown) => void) {
    const isSecure = url.protocol === 'https:';
    const host = url.hostname.replace(/^\[|\]$/g, '');
    const port = Number(url.port || (isSecure ? 443 : 80));
    // Node would otherwise check the certificate against the Host that the client sent.
    const servername = isIP(host) ? '' : host;
    const agent = isSecure ? new TlsAgent({ keepAlive: true, servername }) : new Agent({ keepAlive: true });
    // Its result says whether the socket is kept, though its type does not. The option `timeout` would also limit connecting.
    const keep: (socket: Socket) => unknown = agent.keepSocketAlive.bind(agent);
    agent.keepSocketAlive = (socket: Socket) => keep(socket) && socket.setTimeout(IDLE_MS);
    this.agent = agent;
    this.#connect = () => (isSecure ? connectTls({ host, port, servername }) : connect({ host, port }));
    this.#connected = isSecure ? 'secureConnect' : 'connect';
    this.#onChange = onChange;
  }

  /** An idle connection shows it, or a probe of the last `maxAgeMs`. Otherwise all who ask share one new probe. */
  isUp(maxAgeMs = 0): boolean | Promise<boolean> {
    for (const idle of Object.values(this.agent.freeSockets))
      if (idle?.some(({ writable }) => writable)) return true;
    if (this.#last.isUp && performance.now() - this.#last.time < maxAgeMs) return true;
    this.#probe ??= this.#tryToConnect();
    return this.#probe;
  }

  async #tryToConnect(): Promise<boolean> {
    const socket = this.#connect();
    socket.setTimeout(CONNECT_MS, () => socket.destroy(new Error('connection timed out')));
    const failure = await once(socket, this.#connected).then(
      () => undefined,
      (error: unknown) => error,
    );
    socket.destroy();
    const isUp = failure === undefined;
    if (isUp !== this.#last.isUp) this.#onChange(failure);
    this.#last = { isUp, time: performance.now() };
    this.#probe = undefined;
    return isUp;
  }
}
