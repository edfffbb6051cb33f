/** The cryptography of single-use credentials. It runs in a wallet's worker, and in the service worker itself. */
import { Credential, IssuerPublicKey, PendingCredential } from '../blind/index.ts';
import { encodeChallenge } from '../privacy-pass/challenge.ts';
import { fetchDirectory } from '../privacy-pass/issuance.ts';
import { isInForce } from '../privacy-pass/rotation.ts';
import { decodeToken, finishToken, startToken, TOKEN_TYPES, type Token } from '../privacy-pass/token.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { randomBytes } from '../shared/keys/secret.ts';
import { toHex } from '../shared/modules/bytes.ts';
import { type Encoded, parse, wipingAfter } from './parsing.ts';
import type { CredentialRecord, Shelf } from './records.ts';
import type { KeyInfo } from './types.ts';

/** A new request, and how long it took to make. */
export interface Started {
  id: string;
  request: Uint8Array<ArrayBuffer>;
  state: Uint8Array;
  milliseconds: number;
}

export interface Answered {
  id: string;
  state: Uint8Array;
  response: Uint8Array;
}

let lastKey: { text: string; publicKey: IssuerPublicKey } | undefined;

/** Each part of a batch names its key again. */
async function keyOf(text: string): Promise<IssuerPublicKey> {
  if (lastKey?.text !== text) lastKey = { text, publicKey: await IssuerPublicKey.fromText(text) };
  return lastKey.publicKey;
}

function describe(key: IssuerPublicKey): KeyInfo {
  const { keyId, scheme, format, tracing, sizes } = key;
  return { keyId, scheme, text: key.toText(), format, tracing, sizes };
}

async function startOne(publicKey: IssuerPublicKey, { kind, issuer, originNames }: Shelf, tracing: boolean) {
  if (kind === 'blind') {
    const message = randomBytes(32);
    return { nonce: message, pending: publicKey.request({ message, tracing }) };
  }
  const tokenType = TOKEN_TYPES[publicKey.scheme];
  const pending = await startToken(
    publicKey,
    encodeChallenge({ tokenType, issuerName: issuer, originNames }),
  );
  return { nonce: (decodeToken(pending.message) as Token).nonce, pending };
}

/** A prepared proof that is damaged, or of another release, must not cost its credential. */
function showUnder(context: Uint8Array, credential: Credential, prepared: Uint8Array | undefined) {
  try {
    return credential.show({ context, prepared });
  } catch (error) {
    if (!prepared) throw error;
    return credential.show({ context });
  }
}

export const blind = {
  async readKey(encoded: Encoded) {
    return describe(await parse(IssuerPublicKey, encoded));
  },

  /** It is fetched here because reading its keys needs the module. */
  async directory(url: string) {
    const { keys, requestUrl } = await fetchDirectory(new URL(url), { fetch }, 'no-cache');
    const listed = keys.map((entry) => ({
      key: { ...describe(entry.publicKey), expiresAt: entry.notAfter?.getTime() },
      isInForce: isInForce(entry),
    }));
    return { requestUrl: requestUrl.href, listed };
  },

  async start(key: string, shelf: Shelf, count: number, tracing: boolean) {
    const publicKey = await keyOf(key);
    const started: Started[] = [];
    while (started.length < count) {
      const begun = performance.now();
      const { nonce, pending } = await startOne(publicKey, shelf, tracing);
      const { request } = pending;
      const state = wipingAfter(pending, () => pending.toBytes());
      started.push({ id: toHex(nonce), request, state, milliseconds: performance.now() - begun });
    }
    return started;
  },

  async resume(key: string, records: CredentialRecord[]) {
    const publicKey = await keyOf(key);
    const resumed = [];
    for (const { id, state } of records) {
      const pending = await PendingCredential.fromBytes(state, { publicKey });
      resumed.push({ id, state, request: wipingAfter(pending, () => pending.request) });
    }
    return resumed;
  },

  /** Leaves out wrong responses, so that they do not cost the batch's right ones. */
  async finalize(key: string, answered: Answered[]) {
    const publicKey = await keyOf(key);
    const finalized = [];
    for (const { id, state, response } of answered) {
      const begun = performance.now();
      const pending = await PendingCredential.fromBytes(state, { publicKey });
      try {
        const requestId = publicKey.requestId(pending.request);
        const credential = pending.finalize(response);
        const ready = wipingAfter(credential, () => credential.toBytes());
        finalized.push({ id, requestId, state: ready, milliseconds: performance.now() - begun });
      } catch (error) {
        if (!(error instanceof PqveilError) || error.code === 'internal') throw error;
      } finally {
        pending.dispose();
      }
    }
    return finalized;
  },

  /** What `ProofRecord` keeps. A Privacy Pass token has no context, so all of it can be made. */
  async prepare(key: string, { kind, state }: CredentialRecord) {
    const credential = await Credential.fromBytes(state, { publicKey: await keyOf(key) });
    return wipingAfter(credential, () => (kind === 'blind' ? credential.prepare() : finishToken(credential)));
  },

  async show(key: string, { kind, state }: CredentialRecord, context: Uint8Array, prepared?: Uint8Array) {
    const begun = performance.now();
    return wipingAfter(await Credential.fromBytes(state, { publicKey: await keyOf(key) }), (credential) => {
      const token = kind === 'blind' ? showUnder(context, credential, prepared) : finishToken(credential);
      const shown = { token, message: credential.message, state: credential.toBytes() };
      return { ...shown, milliseconds: performance.now() - begun };
    });
  },
};
