import { createHash } from 'node:crypto';
import { toHex } from '../../shared/modules/bytes.ts';
import { checkRequest, requestFromServers } from '../../threshold/index.ts';
import { OPERATIONS } from '../../threshold/request.ts';
import { oneOf } from '../arguments.ts';
import { command, type Values } from '../command.ts';
import { usage } from '../errors.ts';
import { fields } from '../output.ts';
import { readServers } from '../party/servers-file.ts';
import { EXPORTED_KEYS } from '../precious.ts';
import { checkOneStdin, readPieces } from '../read.ts';
import { checkTarget, writeFiles } from '../write.ts';

type Operation = (typeof OPERATIONS)[number];

const FLAGS = {
  servers: { value: 'FILE', required: true, help: 'A servers.json, or the folder that has it' },
  user: { value: 'NAME', multiple: true, help: 'Whose key; repeat it for a batch' },
  file: { value: 'FILE', multiple: true, help: 'To sign: a file for each user, hashed with SHA-256' },
  digest: { value: 'HEX', multiple: true, help: 'To sign: a hash of 32 bytes for each user' },
  out: { value: 'FILE', help: 'To export: a new file for the secret keys' },
  force: { help: 'Replace an earlier export' },
} as const;

const TAKES: Record<Operation, string[]> = {
  setup: [],
  refresh: [],
  'public-key': ['user'],
  sign: ['user', 'file', 'digest'],
  export: ['user', 'out', 'force'],
};

function checkFlags(operation: Operation, flags: Values<typeof FLAGS>): void {
  const takes = TAKES[operation];
  const stray = (['user', 'file', 'digest', 'out', 'force'] as const).find(
    (name) => flags[name] && !takes.includes(name),
  );
  if (stray) throw usage(`${operation} takes no --${stray}.`);
  const missing = (['user', 'out'] as const).find((name) => !flags[name] && takes.includes(name));
  if (missing) throw usage(`${operation} needs --${missing}.`);
  const messages = flags.file && flags.digest ? undefined : (flags.file ?? flags.digest);
  if (operation === 'sign' && messages?.length !== flags.user?.length)
    throw usage('Give either one --file or one --digest for each --user.');
  if (flags.out === '-') throw usage('--out needs a file. Secret keys are never printed.');
  checkOneStdin(flags.servers, ...(flags.file ?? []));
}

function parseDigest(text: string): Uint8Array {
  const [, hex] = /^(?:0x)?([\da-f]{64})$/i.exec(text.trim()) ?? [];
  if (!hex) throw usage('--digest must be 64 hexadecimal digits.');
  return Buffer.from(hex, 'hex');
}

async function hashFile(path: string): Promise<Uint8Array> {
  const hash = createHash('sha256');
  for await (const piece of readPieces(path)) hash.update(piece);
  return hash.digest();
}

export const partyRequest = command({
  summary: 'Ask the parties to set up, refresh, give a public key, sign or export',
  details: `OPERATION is one of ${OPERATIONS.join(', ')}. Keys and signatures are
secp256k1's, in hexadecimal. ECDSA is not post-quantum. An export needs each party
to run with --allow-export.`,
  operands: ['OPERATION'],
  flags: FLAGS,
  async run([word], flags, output) {
    const operation = oneOf('OPERATION', word, OPERATIONS);
    checkFlags(operation, flags);
    const { user: users = [], file: files = [], out } = flags;
    // Too many users are refused before their files are read.
    if (users.length > 0) checkRequest({ operation: 'public-key', users });
    const digests = flags.digest?.map(parseDigest) ?? (await Promise.all(files.map(hashFile)));
    if (out) checkTarget(out, flags.force, EXPORTED_KEYS);
    const servers = await readServers(flags.servers);

    if (operation === 'setup' || operation === 'refresh') {
      const result = await requestFromServers({ servers, request: { operation } });
      return void output.result(result, fields(result));
    }
    const request = checkRequest(operation === 'sign' ? { operation, users, digests } : { operation, users });
    const answer = await requestFromServers({ servers, request });
    if (out && 'secretKeys' in answer) {
      const data = answer.secretKeys.map((key) => `${toHex(key)}\n`).join('');
      writeFiles([{ path: out, data, isSecret: true }], flags.force);
    }
    const keys = users.map((user, at) => ({
      user,
      ...('publicKeys' in answer && { publicKey: toHex(answer.publicKeys[at]) }),
      ...('signatures' in answer && {
        digest: toHex(digests[at]),
        signature: toHex(answer.signatures[at].signature),
        recovery: answer.signatures[at].recovery,
      }),
    }));
    output.result({ keys }, keys.map(fields).join('\n\n'));
  },
});
