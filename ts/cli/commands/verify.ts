import { Ring } from '../../ring/index.ts';
import { MAX_ENCODING_BYTES } from '../../shared/checks/arguments.ts';
import type { Verifier } from '../../sign/index.ts';
import { command } from '../command.ts';
import { EXIT, usage } from '../errors.ts';
import { isVerifier, readKey, readRing, wrongKey } from '../key-file.ts';
import { checkOneStdin, readAtMost } from '../read.ts';
import { signatureFault } from '../signature-faults.ts';
import { optionsFor, signatureOptions, signaturePath } from '../signature-flags.ts';
import { readMessage, rowFor, SIGNING_TYPES } from '../signature-subpaths.ts';

export const verify = command({
  summary: "Check a file's signature",
  details:
    'FILE may have any size, or 1 MiB with a picnic key, and - is standard input.\nGive either --key or --ring.',
  operands: ['FILE'],
  flags: {
    key: { value: 'FILE', help: `A public ${SIGNING_TYPES} key` },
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

    if (!(signer instanceof Ring || isVerifier(signer)))
      throw wrongKey(source, signer, `a public ${SIGNING_TYPES} key`);
    const verifier: Pick<Verifier, 'verify'> = signer;
    const row = rowFor(signer);
    const valid = verifier.verify({
      ...optionsFor(row, options),
      signature,
      message: await readMessage(row, file),
    });
    const id = signer instanceof Ring ? { ringId: signer.id } : { keyId: signer.keyId };
    if (valid) return void output.result({ valid, ...id }, 'valid');
    const fault = contents
      ? await signatureFault(signer, contents, options.profile)
      : 'is longer than any signature.';
    const reason = fault && `${path === '-' ? 'The signature' : path} ${fault}`;
    output.result({ valid, ...id, reason }, 'invalid');
    if (reason && !output.isJson) output.advise(reason);
    return EXIT.invalid;
  },
});
