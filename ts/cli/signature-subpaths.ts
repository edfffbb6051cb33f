/** The signature schemes, as the command sees them: a row of the table, and the subpath that it names. */
import { PqveilError } from '../shared/checks/error.ts';
import { rowOf, SIGNATURE_MODULES, type SignatureRow } from '../shared/modules/scheme-table.ts';
import type { AnyMessageDigest, MessageSource, SignatureHeader, Signer, Verifier } from '../sign/index.ts';
import { CommandError } from './errors.ts';
import { readPieces } from './read.ts';

interface Subpath {
  SigningKey: {
    generate(options: { scheme: string | undefined }): Promise<Signer>;
    fromText(text: string): Promise<Signer>;
  };
  VerifyingKey: {
    fromText(text: string): Promise<Verifier>;
    /** Only where signatures have a header. */
    readHeader?(signature: Uint8Array): Promise<SignatureHeader | undefined>;
  };
  MessageDigest: { from(source: MessageSource): Promise<AnyMessageDigest> };
}

export const importSubpath = ({ module }: SignatureRow): Promise<Subpath> => import(`pqveil/${module}`);

/** The row of a key or a ring. */
export function rowFor({ scheme }: { scheme: string }): SignatureRow {
  const row = rowOf(SIGNATURE_MODULES, scheme);
  if (row) return row;
  throw new CommandError('unknown-scheme', `The command has no scheme ${scheme}.`);
}

/** Every type of key that signs, for a sentence. */
export const SIGNING_TYPES = SIGNATURE_MODULES.map(({ type }) => type)
  .join(', ')
  .replace(/, (?=[^,]*$)/, ' or ');

export async function readMessage(row: SignatureRow, file: string): Promise<AnyMessageDigest> {
  const { MessageDigest } = await importSubpath(row);
  try {
    return await MessageDigest.from(readPieces(file));
  } catch (error) {
    if (!(error instanceof PqveilError)) throw error;
    if (error.code !== 'too-large') throw error.cause instanceof CommandError ? error.cause : error;
    throw new CommandError(
      'too-large',
      `${file} is past 1 MiB, the limit for a ${row.type} key. Other keys sign any size.`,
    );
  }
}
