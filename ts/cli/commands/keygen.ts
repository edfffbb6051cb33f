import { IssuerKey } from '../../blind/index.ts';
import { BLIND_MODULES, OPRF_MODES, SIGNATURE_MODULES } from '../../shared/modules/scheme-table.ts';
import { oneOf } from '../arguments.ts';
import { command } from '../command.ts';
import { usage } from '../errors.ts';
import { describeKey, type Key, publicHalf } from '../key-file.ts';
import { generateNamed, NAMED_FLAGS, NAMED_SCHEMES, refuseNamedFlags } from '../named-keys.ts';
import { fields } from '../output.ts';
import { readSchemaFile } from '../schema-file.ts';
import { importSubpath } from '../signature-subpaths.ts';
import { writeFiles } from '../write.ts';

interface Choices {
  tracing: boolean | undefined;
  name: string | undefined;
  schema: string | undefined;
}

interface KeyType {
  type: string;
  schemes: readonly string[];
  note?: string;
  /** Each class checks the scheme's name itself. */
  generate(scheme: never, choices: Choices): Promise<Key>;
}

const KEY_TYPES: KeyType[] = [
  {
    type: 'issuer',
    schemes: BLIND_MODULES.flatMap(({ schemes }) => schemes),
    generate: (scheme, { tracing }) => IssuerKey.generate({ scheme, tracing }),
  },
  ...(['credential', 'balance'] as const).map((type) => ({
    type,
    schemes: NAMED_SCHEMES[type],
    note: type === 'balance' ? 'needs --name; experimental' : 'needs --name and --schema; experimental',
    generate: async (scheme: string, { name, schema }: Choices) =>
      generateNamed(type, { name, scheme, schema: schema ? await readSchemaFile(schema) : undefined }),
  })),
  ...SIGNATURE_MODULES.map((row) => ({
    ...row,
    generate: async (scheme: string) => (await importSubpath(row)).SigningKey.generate({ scheme }),
  })),
  {
    type: 'member',
    schemes: ['linkable'],
    note: 'votes in polls; experimental',
    async generate(scheme: string = 'linkable') {
      oneOf('--scheme', scheme, ['linkable']);
      return (await import('../../linkable/index.ts')).MemberKey.generate();
    },
  },
  {
    type: 'oprf',
    schemes: OPRF_MODES,
    note: 'only gold, which is experimental, has a public key',
    generate: async (mode) => (await import('../../oprf/index.ts')).OprfKey.generate({ mode }),
  },
];

const helpLine = ({ type, schemes, note }: KeyType) =>
  `  ${type.padEnd(10)} ${schemes.join(', ')}${note ? ` (${note})` : ''}`;

export const keygen = command({
  summary: 'Make a key',
  details: `The secret goes to NAME.key, with mode 0600, and the public key to NAME.pub.

Types, and their schemes with the default first:
${KEY_TYPES.map(helpLine).join('\n')}

Under a tracing key, showing a credential twice names its holder. That is for gates that
are offline. Privacy Pass has no use for it, and shake- and rain- schemes cannot trace.`,
  operands: ['TYPE'],
  flags: {
    out: { value: 'NAME', required: true, help: 'The path of the files, without .key or .pub' },
    scheme: { value: 'SCHEME', help: "The key's scheme" },
    tracing: { help: 'Make an issuer key a tracing key' },
    ...NAMED_FLAGS,
    force: {
      help: 'Replace the files of an earlier keygen, unless they hold a credential, balance or member key',
    },
  },
  async run([type], { out, scheme, force, ...choices }, output) {
    const types = KEY_TYPES.map((each) => each.type);
    const { generate } = KEY_TYPES[types.indexOf(oneOf('TYPE', type, types))];
    if (/^-$|[/\\]$/.test(out)) throw usage('--out needs a name for the files, like keys/alice.');
    if (choices.tracing && type !== 'issuer')
      throw usage(`Only issuer keys trace, so ${type} keys have no --tracing.`);
    if (!(type in NAMED_SCHEMES)) refuseNamedFlags(type, choices);
    const key = await generate(scheme as never, choices);
    const name = out.replace(/\.(key|pub)$/, '');
    const secret = { path: `${name}.key`, data: `${key.toText()}\n`, isSecret: true };
    // Without a public half, an earlier key's is removed, since it would pass for this one's.
    const publicKey = publicHalf(key);
    const half = { path: `${name}.pub`, data: publicKey && `${publicKey.toText()}\n` };
    writeFiles([half, secret], force);
    const result = { ...describeKey(key), secretFile: secret.path, publicFile: half.data && half.path };
    output.result(result, fields(result));
  },
});
