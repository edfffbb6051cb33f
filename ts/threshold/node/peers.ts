/** A fresh mutual TLS connection for each request and pair of servers. The higher index dials. */
import { connect, createServer, type Server, type TLSSocket } from 'node:tls';
import { unavailable } from '../../shared/links/link.ts';
import { toHex } from '../../shared/modules/bytes.ts';
import { MAX_PARTIES } from '../members.ts';
import { ID_BYTES } from '../wire.ts';
import { type Channel, socketChannel } from './channel.ts';
import { fingerprintOf, type PartyEntry, type Settings } from './options.ts';
import { TLS_OPTIONS } from './tls.ts';

/** How many of one peer's connections may wait for their requests to be authorised here. */
const MAX_EARLY = 64;

export class Peers {
  readonly server: Server;
  readonly #settings: Settings;
  readonly #tls;
  /** For each peer, by request id: connections that came before their request, and requests that came first. */
  readonly #early = Array.from({ length: MAX_PARTIES }, () => new Map<string, () => TLSSocket>());
  readonly #expected = Array.from(
    { length: MAX_PARTIES },
    () => new Map<string, (socket: TLSSocket) => void>(),
  );

  constructor(settings: Settings) {
    const { identity, parties, timeoutMs } = settings;
    const ca = parties.flatMap((entry) => (entry === null || entry === 'browser' ? [] : [entry.certificate]));
    this.#settings = settings;
    this.#tls = {
      ...TLS_OPTIONS,
      key: identity.key,
      cert: identity.certificate,
      ca,
      rejectUnauthorized: true,
    };
    this.server = createServer({ ...this.#tls, requestCert: true, handshakeTimeout: timeoutMs }, (socket) =>
      this.#admit(socket),
    );
  }

  /** The channel lasts until `end` aborts. */
  open(peer: number, id: Uint8Array, end: AbortSignal): Channel {
    const { index, timeoutMs } = this.#settings;
    const connection = peer < index ? this.#dial(peer, id, end) : this.#expect(peer, toHex(id), end);
    return socketChannel(peer, connection, end, timeoutMs);
  }

  #indexOf(socket: TLSSocket): number {
    const certificate = socket.getPeerCertificate();
    const shown = certificate?.fingerprint256 ? fingerprintOf(certificate) : 'none';
    return this.#settings.members.find(({ fingerprint }) => fingerprint === shown)?.index ?? -1;
  }

  #dial(peer: number, id: Uint8Array, end: AbortSignal): Promise<TLSSocket> {
    const { host, port } = this.#settings.parties[peer] as Exclude<PartyEntry, 'browser'>;
    return new Promise((resolve, reject) => {
      // The pinned certificate takes the place of the host's name.
      const socket = connect({ ...this.#tls, host, port, checkServerIdentity: () => undefined });
      const cancel = () => socket.destroy();
      end.addEventListener('abort', cancel);
      socket.on('error', (cause) =>
        reject(
          unavailable(peer, `is down, or lacks its certificate or X25519MLKEM768 (${cause.code}).`, cause),
        ),
      );
      socket.once('secureConnect', () => {
        if (this.#indexOf(socket) !== peer) {
          cancel();
          return reject(unavailable(peer, "showed another party's certificate. Check its address."));
        }
        end.removeEventListener('abort', cancel);
        socket.write(id);
        resolve(socket);
      });
    });
  }

  #expect(peer: number, id: string, end: AbortSignal): Promise<TLSSocket> {
    return new Promise((resolve) => {
      const claim = this.#early[peer].get(id);
      if (claim) return resolve(claim());
      this.#expected[peer].set(id, resolve);
      end.addEventListener('abort', () => this.#expected[peer].delete(id));
    });
  }

  /** Reads the request's id, and nothing more until this party has authorised that request. */
  #admit(socket: TLSSocket): void {
    const peer = this.#indexOf(socket.on('error', () => {}));
    if (peer <= this.#settings.index) return void socket.destroy();
    const [early, expected] = [this.#early[peer], this.#expected[peer]];
    const timer = setTimeout(() => socket.destroy(), this.#settings.timeoutMs);
    let id = '';
    const claim = () => {
      clearTimeout(timer);
      if (early.get(id) === claim) early.delete(id);
      return socket;
    };
    const readId = () => {
      const bytes: Buffer | null = socket.read(ID_BYTES);
      if (!bytes) return;
      socket.off('readable', readId);
      id = toHex(bytes);
      const deliver = expected.get(id);
      expected.delete(id);
      if (deliver) deliver(claim());
      else if (early.has(id) || early.size >= MAX_EARLY) socket.destroy();
      else early.set(id, claim);
    };
    socket.on('readable', readId).once('close', claim);
  }
}
