import { MessageDigest, SigningKey } from '../../sign/index.ts';
import { command } from '../command.ts';
import { CommandError, usage } from '../errors.ts';
import { isFileSigner, signFile } from '../file-signatures.ts';
import { readKey, readRing, wrongKey } from '../key-file.ts';
import { print } from '../output.ts';
import { checkOneStdin, readPieces, readsFrom } from '../read.ts';
import { signatureOptions, signaturePath } from '../signature-flags.ts';
import { checkTarget, writeFiles } from '../write.ts';

function checkNotAnInput(path: string, inputs: Record<string, string | undefined>): void {
  for (const [role, input] of Object.entries(inputs)) {
    if (input !== undefined && readsFrom(input, path))
      throw usage(`The signature would replace ${path}, which is the ${role}. Choose another --out.`);
  }
}

export const sign = command({
  summary: 'Sign a file, alone or as a member of a ring',
  details: 'FILE may have any size, or 1 MiB with a picnic key, and - is standard input.',
  operands: ['FILE'],
  flags: {
    key: { value: 'FILE', required: true, help: 'A secret signing, mayo, picnic or kkw key' },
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

    let signature: Uint8Array;
    if (key instanceof SigningKey) {
      if (ring && ring.scheme !== key.scheme) {
        throw new CommandError(
          'wrong-scheme',
          `${flags.ring} is a ring of ${ring.scheme} keys, and ${flags.key} is an ${key.scheme} key. Join it with one from "pqveil keygen signing --scheme ${ring.scheme}".`,
        );
      }
      if (ring && !ring.has(key.publicKey))
        throw new CommandError('not-a-member', `The public key of ${flags.key} is not in ${flags.ring}.`);
      const signed = { ...options, message: await MessageDigest.from(readPieces(file)) };
      signature = ring ? ring.sign({ key, ...signed }) : key.sign(signed);
    } else if (isFileSigner(key) && !ring) {
      signature = await signFile(key, file, flags);
    } else {
      throw wrongKey(
        flags.key,
        key,
        ring ? 'a secret signing key' : 'a secret signing, mayo, picnic or kkw key',
      );
    }

    if (path === '-') return void print(signature);
    writeFiles([{ path, data: signature }], flags.force);
    const signer = ring ? { ringId: ring.id } : { keyId: key.publicKey.keyId };
    output.result({ signatureFile: path, bytes: signature.length, ...signer }, `Wrote ${path}`);
  },
});
