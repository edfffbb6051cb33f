// An issuer, a site and a shop. Every request stays in this process.
import { BalanceKey, IssuerKey } from 'pqveil/credential';
import {
  createBalanceServer,
  createCredentialClient,
  createCredentialGuard,
  createCredentialIssuer,
} from 'pqveil/credential/http';

export const [ISSUER, SITE, SHOP] = ['https://id.example', 'https://site.example', 'https://shop.example'];
export const SCHEMA = { born: 'date', expires: 'date', country: ['DE', 'FR'], number: 'uint64' };
export const ALICE = { born: '2022-03-02', expires: '2099-12-31', country: 'FR', number: 2n ** 60n };
export const SELLER = { url: SHOP, trustDirectory: true };

export const issuerKey = (schema = SCHEMA, name = 'id.example') => IssuerKey.generate({ name, schema });
export const balanceKey = (schema) => BalanceKey.generate({ name: 'shop.example', schema });
export const loginOf = (person) => ({ url: ISSUER, trustDirectory: true, headers: { 'x-person': person } });

export function memoryRecords() {
  const stored = new Map();
  const nameOf = ({ space, key }) => space + Buffer.from(key).toString('hex');
  return {
    stored,
    lookUp: async (address) => stored.get(nameOf(address)),
    async record(entry) {
      const isNew = !stored.has(nameOf(entry));
      if (isNew) stored.set(nameOf(entry), entry.value);
      return { isNew, value: stored.get(nameOf(entry)) };
    },
  };
}

export const issuerOf = (key, records, options) =>
  createCredentialIssuer({
    keys: [{ key }],
    records,
    authorize: ({ request }) =>
      request.headers.has('x-person') && { person: request.headers.get('x-person'), attributes: ALICE },
    ...options,
  });

export const guardOf = ({ publicKey }, records, options) =>
  createCredentialGuard({ origin: SITE, keys: [{ publicKey }], records, policy: {}, ...options });

export const shopOf = (key, records, options) =>
  createBalanceServer({
    origin: SHOP,
    keys: [{ key }],
    records,
    authorize: ({ order }) => order.startsWith('paid') && { orderId: order, amount: 10 },
    ...options,
  });

/**
 * A client, and the network between it and `route`. `sent` has each request that could be sent again, and `intercept`
 * stands between the two sides.
 */
export function connect(route) {
  const network = { sent: [], intercept: (_, deliver) => deliver() };
  network.client = createCredentialClient({
    async fetch(...given) {
      const request = new Request(...given);
      const { url, method, headers } = request;
      const body = request.body && new Uint8Array(await request.arrayBuffer());
      const copy = (changes, to = url) => new Request(to, { method, headers, body, ...changes });
      const sent = { url, body, headers, copy, hasProof: headers.has('authorization') };
      network.sent.push(sent);
      return network.intercept(sent, (changed = copy()) => route(changed));
    },
  });
  /** The next request that `matches` goes through `handle`. */
  network.once = (matches, handle) => {
    network.intercept = (sent, deliver) => {
      if (!matches(sent)) return deliver();
      network.intercept = (_, next) => next();
      return handle(sent, deliver);
    };
  };
  return network;
}

export const withProof = ({ hasProof }) => hasProof;
/** The second step of an issuance, which carries a proof. */
export const withRequest = ({ body }) => body?.length > 5000;
export const dropRequest = () => Promise.reject(new TypeError('The request was lost.'));
export const dropReply = (_, deliver) =>
  deliver().then(() => Promise.reject(new TypeError('The reply was lost.')));

/** A response's status, and its code if it is a refusal. */
export async function verdictOf(responding) {
  const response = await responding;
  return response.ok ? response.status : `${response.status} ${(await response.json()).code}`;
}

/** A frame with other JSON, written from the format's description. */
export function withJson(frame, change) {
  const length = Buffer.from(frame).readUInt32BE(1);
  const json = Buffer.from(change(Buffer.from(frame.subarray(5, 5 + length)).toString()));
  const header = Buffer.from([1, 0, 0, 0, 0]);
  header.writeUInt32BE(json.length, 1);
  return Buffer.concat([header, json, frame.subarray(5 + length)]);
}

/** A copy of a request whose whole body is a frame, with another. */
export function withBody(sent, body) {
  const headers = new Headers(sent.headers);
  if (sent.hasProof) headers.set('authorization', headers.get('authorization').replace(/\d+/, body.length));
  return sent.copy({ headers, body });
}
