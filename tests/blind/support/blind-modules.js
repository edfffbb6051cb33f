// The blind schemes whose modules load on first use.
import { IssuerKey } from 'pqveil/blind';

/** Each scheme's token in Table 3 of the PoMFRIT paper, in KiB. */
const PAPER_KIB = {
  'mayo3-fast': 23.31,
  'mayo3-short': 15.49,
  'mayo5-fast': 43.2,
  'mayo5-short': 41,
  'shake-mayo1-fast': 41.65,
  'shake-mayo1-short': 24.32,
  'shake-mayo3-fast': 72.67,
  'shake-mayo3-short': 44.28,
  'shake-mayo5-fast': 112.23,
  'shake-mayo5-short': 73.16,
  'rain-mayo1-fast': 27.78,
  'rain-mayo1-short': 16.51,
};

export const LAZY_SCHEMES = Object.keys(PAPER_KIB);
export const MOST_MEMORY_MIB = 128;

/** A standard MAYO public key and signature, by level. */
const HOLDER_KEY_BYTES = { 3: 2986 + 681, 5: 5554 + 964 };

/** The paper has smaller trapdoors and shorter digests, so a token may be this much longer, by its key's format. */
const ALLOWANCE = { 1: 1.06, 2: 1.07 };

export const longestToken = ({ scheme, format, tokenKind }) =>
  Math.floor(PAPER_KIB[scheme] * 1024 * ALLOWANCE[format]) +
  (tokenKind === 'holder-key' ? HOLDER_KEY_BYTES[scheme[4]] : 0);
export const isOneMore = (scheme) => scheme.startsWith('mayo');
/** Whether each call takes seconds. */
export const isSlow = (scheme) => /[35]-short/.test(scheme);
/** Some metadata, if the scheme can bind it. */
export const metadataFor = (scheme) => (scheme.startsWith('shake-') ? 'expires 2030' : undefined);

/** A key, and one credential with the steps that led to it. `signed` is what a verifier needs to know of it. */
export async function issuedUnder(scheme, message = 'message') {
  const issuer = await IssuerKey.generate({ scheme });
  const { publicKey } = issuer;
  const metadata = metadataFor(scheme);
  const signed = { message, metadata };
  const pending = publicKey.request(signed);
  const waiting = pending.toBytes();
  const response = issuer.issue(pending.request, { metadata });
  return { issuer, publicKey, signed, pending, waiting, response, credential: pending.finalize(response) };
}
