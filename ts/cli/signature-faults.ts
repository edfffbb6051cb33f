/** Tells a damaged or mismatched signature file from a forgery. It only explains a verdict, and has no part in one. */
import { Ring } from '../ring/index.ts';
import type { Profile } from '../sign/index.ts';

type Signer = Ring | { scheme: string };

// The numbers are those of docs/formats. Tests hold each of them against a real signature.
const KIND = { signature: 10, ringSignature: 12 };

const PROFILES: Record<number, { name: Profile; repetitions: number; am1: number; am2: number }> = {
  33: { name: 'fast', repetitions: 16, am1: 5223, am2: 5479 },
  34: { name: 'balanced', repetitions: 12, am1: 4460, am2: 4652 },
  35: { name: 'short', repetitions: 9, am1: 3903, am2: 4047 },
};
const HIDDEN_BITS = { am1: 450, am2: 512 };

const KKW_SCHEMES: Record<number, string> = { 104: 'kkw1-fast', 105: 'kkw1-short', 106: 'kkw5-fast' };

const FIXED_LENGTHS: Record<string, number> = {
  mayo1: 464,
  mayo2: 239,
  mayo3: 681,
  mayo5: 964,
  'kkw1-fast': 10_787,
  'kkw1-short': 9952,
  'kkw5-fast': 42_847,
  'picnic-l1-ur': 53_961,
  'picnic-l3-ur': 121_845,
  'picnic-l5-ur': 209_506,
};

/** These begin with two bits for each repetition, which holds an input share unless both are zero. */
const PICNIC_FS: Record<string, { repetitions: number; least: number; share: number }> = {
  'picnic-l1-fs': { repetitions: 219, least: 30_528, share: 16 },
  'picnic-l3-fs': { repetitions: 329, least: 68_876, share: 24 },
  'picnic-l5-fs': { repetitions: 438, least: 118_840, share: 32 },
};

const describe = (scheme: string, isRing: boolean) => `${isRing ? 'a ring' : 'one key'} of ${scheme}`;

/** MAYO's and Picnic's signatures have no header. */
function readHeader([version, kind, number]: Uint8Array) {
  if (![1, 2].includes(version) || !Object.values(KIND).includes(kind)) return undefined;
  const profile = PROFILES[number];
  const scheme = profile ? `am${version}` : KKW_SCHEMES[number];
  return scheme ? { maker: describe(scheme, kind === KIND.ringSignature), profile } : undefined;
}

function expectedLength(signer: Signer, signature: Uint8Array): number {
  const { scheme } = signer;
  if (scheme === 'am1' || scheme === 'am2') {
    const { repetitions, [scheme]: alone } = PROFILES[signature[2]];
    if (!(signer instanceof Ring)) return alone;
    const bits = HIDDEN_BITS[scheme];
    return alone + repetitions * (Math.ceil((bits + 49 + signer.size) / 5) - Math.ceil(bits / 5) + 10);
  }
  if (scheme in FIXED_LENGTHS) return FIXED_LENGTHS[scheme];
  const { repetitions, least, share } = PICNIC_FS[scheme];
  const challenges = Array.from(
    { length: repetitions },
    (_, at) => (signature[at >> 2] >> (6 - 2 * (at & 3))) & 3,
  );
  return least + share * challenges.filter(Boolean).length;
}

function textFault(signature: Uint8Array): string | undefined {
  const bytes = Buffer.from(signature).toString('latin1');
  if (/^[\s!-~]+$/.test(bytes.replace(/^\xef\xbb\xbf/, '')))
    return 'is text, and a signature is binary. If it is base64 or hexadecimal, decode it.';
  if (/^(?:\xff\xfe|\xfe\xff|\xef\xbb\xbf)/.test(bytes))
    return "was saved as text, in UTF-16 or UTF-8, as by PowerShell's >. Sign again with --out FILE.";
  return undefined;
}

/** Why an invalid signature could be valid for no message, to follow its file's name; or nothing if it is well formed. */
export function signatureFault(
  signer: Signer,
  signature: Uint8Array,
  profile: Profile | undefined,
): string | undefined {
  if (signature.length === 0) return 'is empty.';
  const isRing = signer instanceof Ring;
  const maker = describe(signer.scheme, isRing);
  const header = readHeader(signature);
  if (header && header.maker !== maker) return `is a signature by ${header.maker}, not by ${maker}.`;
  if (!header && /^(?:am|kkw)/.test(signer.scheme))
    return textFault(signature) ?? `does not begin as a signature by ${maker} does.`;
  if (profile && header?.profile && header.profile.name !== profile)
    return `has the profile ${header.profile.name}, and --profile asks for ${profile}.`;

  const expected = expectedLength(signer, signature);
  if (signature.length === expected) return undefined;
  const damage =
    signature.length < expected
      ? 'It was cut short'
      : 'Something was added, such as line endings by a copy as text';
  const other = isRing
    ? ', or it is for a ring of another size'
    : header
      ? ''
      : ', or it is of another scheme';
  return (
    textFault(signature) ?? `has ${signature.length} bytes, and should have ${expected}. ${damage}${other}.`
  );
}
