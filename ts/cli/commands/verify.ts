import { Ring } from '../../ring/index.ts';
import { MAX_ENCODING_BYTES } from '../../shared/checks/arguments.ts';
import { MessageDigest, VerifyingKey } from '../../sign/index.ts';
import { command } from '../command.ts';
import { EXIT, usage } from '../errors.ts';
import { isFileVerifier, verifyFile } from '../file-signatures.ts';
import { readKey, readRing, wrongKey } from '../key-file.ts';
import { checkOneStdin, readAtMost, readPieces } from '../read.ts';
import { signatureFault } from '../signature-faults.ts';
import { signatureOptions, signaturePath } from '../signature-flags.ts';

export const verify = command({
  summary: "Check a file's signature",
  details:
    'FILE may have any size, or 1 MiB with a picnic key, and - is standard input.\nGive either --key or --ring.',
  operands: ['FILE'],
  flags: {
    key: { value: 'FILE', help: 'A public signing, mayo, picnic or kkw key' },
    ring: { value: 'FILE', help: 'The public keys of a ring, one on each line' },
    signature: { value: 'FILE', help: 'The signature (default: FILE.sig)' },
    context: { value: 'TEXT', help: 'The context that it was signed under' },
    profile: { value: 'NAME', help: 'Accept only this one: fast, balanced or short' },
  },
  async run([file], flags, output) {
    const source = flags.key ?? flags.ring;
    if (!source || (flags.key && flags.ring)) throw usage('Give either --key or --ring.');
    const options = signatureOptions(flags);
    const path = signaturePath(file, 'signature', flags.signature);
    checkOneStdin(file, source, path);
    const signer = await (flags.ring ? readRing(source) : readKey(source));
    // One past the limit is invalid like any other.
    const contents = await readAtMost(path, MAX_ENCODING_BYTES);
    const signature = contents ?? new Uint8Array();

    let valid: boolean;
    if (signer instanceof Ring || signer instanceof VerifyingKey) {
      valid = signer.verify({ ...options, signature, message: await MessageDigest.from(readPieces(file)) });
    } else if (isFileVerifier(signer)) {
      valid = await verifyFile(signer, file, flags, signature);
    } else {
      throw wrongKey(source, signer, 'a public signing, mayo, picnic or kkw key');
    }
    const id = signer instanceof Ring ? { ringId: signer.id } : { keyId: signer.keyId };
    if (valid) return void output.result({ valid, ...id }, 'valid');
    const fault = contents
      ? signatureFault(signer, contents, options.profile)
      : 'is longer than any signature.';
    const reason = fault && `${path === '-' ? 'The signature' : path} ${fault}`;
    output.result({ valid, ...id, reason }, 'invalid');
    if (reason && !output.isJson) output.advise(reason);
    return EXIT.invalid;
  },
});
