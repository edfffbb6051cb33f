/** Tells a damaged or mismatched signature file from a forgery. It only explains a verdict, and has no part in one. */
import { Ring } from '../ring/index.ts';
import { SIGNATURE_MODULES } from '../shared/modules/scheme-table.ts';
import type { Profile, SignatureHeader, Verifier } from '../sign/index.ts';
import { importSubpath } from './signature-subpaths.ts';

const describe = (scheme: string, isRing: boolean) => `${isRing ? 'a ring' : 'one key'} of ${scheme}`;

async function readHeader(signature: Uint8Array): Promise<SignatureHeader | undefined> {
  for (const row of SIGNATURE_MODULES) {
    const header = await (await importSubpath(row)).VerifyingKey.readHeader?.(signature);
    if (header) return header;
  }
  return undefined;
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
export async function signatureFault(
  signer: Ring | Verifier,
  signature: Uint8Array,
  profile: Profile | undefined,
): Promise<string | undefined> {
  if (signature.length === 0) return 'is empty.';
  const isRing = signer instanceof Ring;
  const maker = describe(signer.scheme, isRing);
  const header = await readHeader(signature);
  const claimed = header && describe(header.scheme, header.isRing);
  if (claimed && claimed !== maker) return `is a signature by ${claimed}, not by ${maker}.`;
  const expected = signer.signatureLength(signature);
  if (expected === undefined)
    return textFault(signature) ?? `does not begin as a signature by ${maker} does.`;
  if (profile && header?.profile && header.profile !== profile)
    return `has the profile ${header.profile}, and --profile asks for ${profile}.`;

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
