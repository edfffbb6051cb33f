/** The worker's cryptography, by the module that it needs. It keeps nothing that the page lacks, so a dead worker loses nothing. */
import { Credential, IssuerPublicKey, PendingCredential } from '../blind/index.ts';
import { encodeChallenge } from '../privacy-pass/challenge.ts';
import { fetchDirectory } from '../privacy-pass/issuance.ts';
import { isInForce } from '../privacy-pass/rotation.ts';
import { decodeToken, finishToken, startToken, TOKEN_TYPES, type Token } from '../privacy-pass/token.ts';
import { Ring } from '../ring/index.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { randomBytes } from '../shared/keys/secret.ts';
import { toHex } from '../shared/modules/bytes.ts';
import { MessageDigest, SigningKey, type SignScheme } from '../sign/index.ts';
import type { Contents } from './backup-contents.ts';
import { seal, unseal } from './backup-format.ts';
import { fitSpent } from './backup-spent.ts';
import { credential } from './cards/operations.ts';
import { linkable } from './members/operations.ts';
import { type Encoded, parse, wipingAfter } from './parsing.ts';
import type { CredentialRecord, Shelf } from './records.ts';
import type { Signed } from './signing.ts';
import type { KeyInfo } from './types.ts';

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

const blind = {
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
    const publicKey = await IssuerPublicKey.fromText(key);
    const started = [];
    const begun = performance.now();
    while (started.length < count) {
      const { nonce, pending } = await startOne(publicKey, shelf, tracing);
      const { request } = pending;
      started.push({ id: toHex(nonce), request, state: wipingAfter(pending, () => pending.toBytes()) });
    }
    return { started, milliseconds: performance.now() - begun };
  },

  async resume(key: string, records: CredentialRecord[]) {
    const publicKey = await IssuerPublicKey.fromText(key);
    const resumed = [];
    for (const { id, state } of records) {
      const pending = await PendingCredential.fromBytes(state, { publicKey });
      resumed.push({ id, state, request: wipingAfter(pending, () => pending.request) });
    }
    return resumed;
  },

  /** Leaves out wrong responses, so that they do not cost the batch's right ones. */
  async finalize(key: string, answered: { id: string; state: Uint8Array; response: Uint8Array }[]) {
    const publicKey = await IssuerPublicKey.fromText(key);
    const finalized = [];
    const begun = performance.now();
    for (const { id, state, response } of answered) {
      const pending = await PendingCredential.fromBytes(state, { publicKey });
      try {
        const requestId = publicKey.requestId(pending.request);
        const credential = pending.finalize(response);
        finalized.push({ id, requestId, state: wipingAfter(credential, () => credential.toBytes()) });
      } catch (error) {
        if (!(error instanceof PqveilError) || error.code === 'internal') throw error;
      } finally {
        pending.dispose();
      }
    }
    return { finalized, milliseconds: performance.now() - begun };
  },

  async show(key: string, { kind, state }: CredentialRecord, context: Uint8Array) {
    const publicKey = await IssuerPublicKey.fromText(key);
    const begun = performance.now();
    return wipingAfter(await Credential.fromBytes(state, { publicKey }), (credential) => {
      const token = kind === 'blind' ? credential.show({ context }) : finishToken(credential);
      const milliseconds = performance.now() - begun;
      return { token, message: credential.message, state: credential.toBytes(), milliseconds };
    });
  },
};

const sign = {
  async makeKey(encoded: Encoded | undefined, scheme: SignScheme | undefined) {
    const made = await (encoded === undefined ? SigningKey.generate({ scheme }) : parse(SigningKey, encoded));
    return wipingAfter(made, (key) => ({
      keyId: key.publicKey.keyId,
      scheme: key.scheme,
      publicKey: key.publicKey.toText(),
      secret: key.toBytes(),
    }));
  },

  async sign(secret: Uint8Array, options: Signed, members: Encoded | undefined) {
    const signed = { ...options, message: await MessageDigest.from(options.message) };
    const ring = members === undefined ? undefined : await parse(Ring, members);
    return wipingAfter(await SigningKey.fromBytes(secret), (key) =>
      ring ? ring.sign({ key, ...signed }) : key.sign(signed),
    );
  },
};

const backup = {
  async seal(contents: Contents, passphrase: string) {
    const { fitted, spentLeftOut } = fitSpent(contents);
    return { bytes: await seal(fitted, passphrase), spentLeftOut };
  },
  unseal,
};

export const operations = { blind, sign, credential, linkable, backup };
