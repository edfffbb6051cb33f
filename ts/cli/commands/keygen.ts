import { IssuerKey } from '../../blind/index.ts';
import * as kkw from '../../kkw/index.ts';
import * as mayo from '../../mayo/index.ts';
import { OprfKey } from '../../oprf/index.ts';
import * as picnic from '../../picnic/index.ts';
import { TOKEN_TYPES } from '../../privacy-pass/token.ts';
import { SigningKey } from '../../sign/index.ts';
import { oneOf } from '../arguments.ts';
import { command } from '../command.ts';
import { usage } from '../errors.ts';
import { describeKey, type Key } from '../key-file.ts';
import { fields } from '../output.ts';
import { writeFiles } from '../write.ts';

/** Each class checks the scheme's name itself. */
const GENERATORS: Record<string, (scheme: never, tracing: boolean | undefined) => Promise<Key>> = {
  issuer: (scheme, tracing) => IssuerKey.generate({ scheme, tracing }),
  signing: (scheme) => SigningKey.generate({ scheme }),
  mayo: (scheme) => mayo.SigningKey.generate({ scheme }),
  picnic: (scheme) => picnic.SigningKey.generate({ scheme }),
  kkw: (scheme) => kkw.SigningKey.generate({ scheme }),
  oprf: (mode) => OprfKey.generate({ mode }),
};

export const keygen = command({
  summary: 'Make a key',
  details: `The secret goes to NAME.key, with mode 0600, and the public key to NAME.pub.

Types, and their schemes with the default first:
  issuer   ${Object.keys(TOKEN_TYPES).join(', ')}
  signing  am2, am1 (these keys also sign for rings; am1 is weaker, for joining an am1 ring)
  mayo     mayo1, mayo2, mayo3, mayo5
  picnic   picnic-l1-fs, picnic-l1-ur, picnic-l3-fs, picnic-l3-ur, picnic-l5-fs, picnic-l5-ur
  kkw      kkw1-fast, kkw1-short, kkw5-fast (experimental)
  oprf     aes, am, am-trusted-client (there is no public key)

Under a tracing key, showing a credential twice names its holder. That is for gates that
are offline. Privacy Pass has no use for it, and shake- and rain- schemes cannot trace.`,
  operands: ['TYPE'],
  flags: {
    out: { value: 'NAME', required: true, help: 'The path of the files, without .key or .pub' },
    scheme: { value: 'SCHEME', help: "The key's scheme" },
    tracing: { help: 'Make an issuer key a tracing key' },
    force: { help: 'Replace the files of an earlier keygen' },
  },
  async run([type], { out, scheme, tracing, force }, output) {
    const generate = GENERATORS[oneOf('TYPE', type, Object.keys(GENERATORS))];
    if (/^-$|[/\\]$/.test(out)) throw usage('--out needs a name for the files, like keys/alice.');
    if (tracing && type !== 'issuer')
      throw usage(`Only issuer keys trace, so ${type} keys have no --tracing.`);
    const key = await generate(scheme as never, tracing);
    const name = out.replace(/\.(key|pub)$/, '');
    const secret = { path: `${name}.key`, data: `${key.toText()}\n`, isSecret: true };
    // Without a public half, an earlier key's is removed, since it would pass for this one's.
    const half = {
      path: `${name}.pub`,
      data: 'publicKey' in key ? `${key.publicKey.toText()}\n` : undefined,
    };
    writeFiles([half, secret], force);
    const result = { ...describeKey(key), secretFile: secret.path, publicFile: half.data && half.path };
    output.result(result, fields(result));
  },
});
