/** MAYO, Picnic and KKW signatures of files. Their classes take only whole messages, so streams go to the modules. */
import * as kkw from '../kkw/index.ts';
import { loader as kkwLoader } from '../kkw/module.ts';
import * as mayo from '../mayo/index.ts';
import { loader as mayoLoader } from '../mayo/module.ts';
import { RANDOM_BYTES } from '../mayo/schemes.ts';
import * as picnic from '../picnic/index.ts';
import { MAX_INPUT_BYTES, optionalInput } from '../shared/checks/arguments.ts';
import { wiping, withRandomness } from '../shared/keys/secret.ts';
import { absorb, type HasherGlue } from '../shared/modules/hasher.ts';
import type { Loader } from '../shared/modules/loader.ts';
import { CommandError } from './errors.ts';
import { readAtMost, readPieces } from './read.ts';
import { type Flags, refuseFlags } from './signature-flags.ts';

type Signer = mayo.SigningKey | picnic.SigningKey | kkw.SigningKey;
type Verifier = mayo.VerifyingKey | picnic.VerifyingKey | kkw.VerifyingKey;

const FAMILIES = [mayo, picnic, kkw];

export const isFileSigner = (key: object): key is Signer =>
  FAMILIES.some(({ SigningKey }) => key instanceof SigningKey);

export const isFileVerifier = (key: object): key is Verifier =>
  FAMILIES.some(({ VerifyingKey }) => key instanceof VerifyingKey);

async function hash<G extends HasherGlue>(loader: Loader<G>, file: string) {
  const wasm = await loader.load();
  let saved: Uint8Array = new Uint8Array();
  for await (const piece of readPieces(file)) saved = absorb(wasm, piece, saved);
  return { wasm, saved };
}

function readForMayo(file: string, flags: Flags) {
  refuseFlags('Standard MAYO', flags, ['context', 'profile']);
  return hash(mayoLoader, file);
}

async function readForKkw(file: string, flags: Flags) {
  refuseFlags('KKW', flags, ['profile']);
  return { context: optionalInput('--context', flags.context), ...(await hash(kkwLoader, file)) };
}

async function readForPicnic(file: string, flags: Flags): Promise<Uint8Array> {
  refuseFlags('Standard Picnic', flags, ['context', 'profile']);
  const message = await readAtMost(file, MAX_INPUT_BYTES);
  if (message) return message;
  throw new CommandError(
    'too-large',
    `${file} is past 1 MiB, the limit for a picnic key. Other keys sign any size.`,
  );
}

export async function signFile(key: Signer, file: string, flags: Flags): Promise<Uint8Array> {
  if (key instanceof picnic.SigningKey) return key.sign({ message: await readForPicnic(file, flags) });
  if (key instanceof mayo.SigningKey) {
    const { wasm, saved } = await readForMayo(file, flags);
    return wiping(key.toBytes(), (secret) =>
      wasm.call((exports) =>
        withRandomness((fresh) => exports.sign(secret, saved, fresh, false), RANDOM_BYTES),
      ),
    );
  }
  const { wasm, saved, context } = await readForKkw(file, flags);
  return wiping(key.toBytes(), (secret) =>
    wasm.call((exports) => withRandomness((fresh) => exports.sign(secret, saved, context, fresh))),
  );
}

export async function verifyFile(
  key: Verifier,
  file: string,
  flags: Flags,
  signature: Uint8Array,
): Promise<boolean> {
  if (key instanceof picnic.VerifyingKey)
    return key.verify({ signature, message: await readForPicnic(file, flags) });
  if (key instanceof mayo.VerifyingKey) {
    const { wasm, saved } = await readForMayo(file, flags);
    return wasm.call((exports) => exports.verify(key.toBytes(), saved, signature));
  }
  const { wasm, saved, context } = await readForKkw(file, flags);
  return wasm.call((exports) => exports.verify(key.toBytes(), saved, context, signature));
}
