import type { Ring } from '../../ring/index.ts';
import { type Signer, SigningKey, type SignOptions } from '../../sign/index.ts';
import { command } from '../command.ts';
import { CommandError, usage } from '../errors.ts';
import { isSigner, readKey, readRing, wrongKey } from '../key-file.ts';
import { print } from '../output.ts';
import { checkOneStdin, readsFrom } from '../read.ts';
import { optionsFor, signatureOptions, signaturePath } from '../signature-flags.ts';
import { readMessage, rowFor, SIGNING_TYPES } from '../signature-subpaths.ts';
import { checkTarget, writeFiles } from '../write.ts';

function checkNotAnInput(path: string, inputs: Record<string, string | undefined>): void {
  for (const [role, input] of Object.entries(inputs)) {
    if (input !== undefined && readsFrom(input, path))
      throw usage(`The signature would replace ${path}, which is the ${role}. Choose another --out.`);
  }
}

function asMember(ring: Ring, key: Signer, paths: { key: string; ring: string | undefined }) {
  if (!(key instanceof SigningKey)) throw wrongKey(paths.key, key, 'a secret signing key');
  if (ring.scheme !== key.scheme) {
    throw new CommandError(
      'wrong-scheme',
      `${paths.ring} is a ring of ${ring.scheme} keys, and ${paths.key} is an ${key.scheme} key. Join it with one from "pqveil keygen signing --scheme ${ring.scheme}".`,
    );
  }
  if (!ring.has(key.publicKey))
    throw new CommandError('not-a-member', `The public key of ${paths.key} is not in ${paths.ring}.`);
  return { sign: (options: SignOptions) => ring.sign({ ...options, key }) };
}

export const sign = command({
  summary: 'Sign a file, alone or as a member of a ring',
  details: 'FILE may have any size, or 1 MiB with a picnic key, and - is standard input.',
  operands: ['FILE'],
  flags: {
    key: { value: 'FILE', required: true, help: `A secret ${SIGNING_TYPES} key` },
    ring: { value: 'FILE', help: 'Sign as one of these public keys, without saying which' },
    context: { value: 'TEXT', help: 'What the signature is for; verify needs the same' },
    profile: { value: 'NAME', help: 'fast (the default), balanced or short' },
    out: { value: 'FILE', help: 'The signature, or - for standard output (default: FILE.sig)' },
    force: { help: 'Replace a signature that exists' },
  },
  async run([file], flags, output) {
    checkOneStdin(file, flags.key, flags.ring);
    const options = signatureOptions(flags);
    const path = signaturePath(file, 'out', flags.out);
    if (path === '-' && (output.isJson || process.stdout.isTTY))
      throw usage('A signature is binary, so --out - needs a pipe or a file, and no --json.');
    // Refuses now what would otherwise be refused after a long read.
    if (path !== '-') {
      checkNotAnInput(path, { key: flags.key, ring: flags.ring, 'file to sign': file });
      checkTarget(path, flags.force);
    }
    const key = await readKey(flags.key);
    const ring = flags.ring === undefined ? undefined : await readRing(flags.ring);
    if (!isSigner(key)) throw wrongKey(flags.key, key, `a secret ${ring ? 'signing' : SIGNING_TYPES} key`);
    const signer: Pick<Signer, 'sign'> = ring ? asMember(ring, key, flags) : key;
    const row = rowFor(key);
    const signature = signer.sign({ ...optionsFor(row, options), message: await readMessage(row, file) });

    if (path === '-') return void print(signature);
    writeFiles([{ path, data: signature }], flags.force);
    const id = ring ? { ringId: ring.id } : { keyId: key.publicKey.keyId };
    output.result({ signatureFile: path, bytes: signature.length, ...id }, `Wrote ${path}`);
  },
});
