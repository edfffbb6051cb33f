// The command's files and arguments. A process for each case would be too slow, so these call its parsers directly.
import assert from 'node:assert/strict';
import { X509Certificate } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { rootCertificates } from 'node:tls';
import { IssuerKey } from 'pqveil/blind';
import * as kkw from 'pqveil/kkw';
import { OprfKey } from 'pqveil/oprf';
import { SigningKey } from 'pqveil/sign';
import { partyRequest } from '../../dist/cli/commands/party-request.js';
import { duration, integer, parse } from '../../dist/cli/core.js';
import { choosePolicy } from '../../dist/cli/issuance-policy.js';
import { parseKey } from '../../dist/cli/key-file.js';
import { formatConfiguration, parseConfiguration } from '../../dist/cli/party/configuration.js';
import { readPin } from '../../dist/cli/party/pem.js';
import { formatServers, readServers } from '../../dist/cli/party/servers-file.js';
import { describeSchedule, formatSchedule, parseSchedule } from '../../dist/cli/schedule.js';
import { bare } from '../fuzz/checksums.js';
import { headerMutator, mutateJson, mutateText, textMutator } from '../fuzz/mutations.js';

async function keyFiles() {
  const keys = await Promise.all([SigningKey, kkw.SigningKey, OprfKey].map((Class) => Class.generate()));
  keys.push(await IssuerKey.generate({ tracing: true }));
  return {
    samples: [...keys, keys[0].publicKey].map((key) => `# Ours\n${key.toText()}\n`),
    mutate: mutateText,
    check: async (text) =>
      assert.equal((await parseKey('file', text)).toText(), bare(text.replace(/#.*/g, ''))),
  };
}

async function schedules() {
  const { publicKey } = await IssuerKey.generate();
  return {
    samples: [formatSchedule([{ publicKey, notBefore: new Date(1e12), notAfter: new Date(1e14) }])],
    mutate: mutateJson,
    async check(text) {
      const entries = await parseSchedule('file', text);
      assert.deepEqual(
        describeSchedule(await parseSchedule('file', formatSchedule(entries))),
        describeSchedule(entries),
      );
    },
  };
}

function checkConfiguration(text) {
  const { own, clients, origins } = parseConfiguration(text);
  for (const { host, port } of [own, clients]) assert(host !== '' && port >= 1 && port <= 65_535);
  assert(origins.every((origin) => typeof origin === 'string'));
}

/** Gives `use` a folder that has these files. */
async function withFiles(files, use) {
  const folder = mkdtempSync(join(tmpdir(), 'pqveil-fuzz-'));
  try {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const secret = 'sixteen-or-more-characters';

async function checkServers(text) {
  const servers = await withFiles({ secret, 'servers.json': text }, readServers);
  for (const { url } of servers.filter(Boolean)) assert.equal(new URL(url).origin, url);
}

async function checkPin(pin) {
  const read = await withFiles({ pin }, (folder) => readPin(join(folder, 'pin')));
  assert.equal(new X509Certificate(read).toString(), read);
}

async function bearers() {
  const authorize = await withFiles({ secret }, (folder) =>
    choosePolicy({ 'bearer-file': join(folder, 'secret') }),
  );
  return {
    samples: [`Bearer ${secret}`],
    mutate: headerMutator(textMutator(['Bearer ', ' ', ','])),
    check(authorization) {
      const request = new Request('https://issuer.example', { headers: { authorization } });
      if (!authorize({ request })) return false;
      const [scheme, ...rest] = authorization.trim().split(/ +/);
      assert.deepEqual([scheme.toLowerCase(), ...rest], ['bearer', secret]);
    },
  };
}

function checkNumber(text, index) {
  if (index === 0) assert.equal(integer('port', text, 0, 65_535), Number.parseInt(text, 10) & 0xffff);
  else assert(Number.isSafeInteger(new Date(2 * duration('lifetime', text)).getTime()));
}

const CONFIGURATION = formatConfiguration({
  index: 1,
  parties: ['a.example:8790', '[::1]:8791', 'browser'],
  clients: 'https://b.example:8793',
  origins: ['https://app.example'],
  hook: 'hook.js',
});
const SERVERS = formatServers(
  [0, 1, 2].map((at) => ({ url: `https://${at}.example`, credentialFile: 'secret' })),
);

export const targets = [
  { name: 'key file', cases: 50, prepare: keyFiles },
  { name: 'key schedule', cases: 40, prepare: schedules },
  {
    name: 'party.json',
    cases: 200,
    prepare: () => ({ samples: [CONFIGURATION], mutate: mutateJson, check: checkConfiguration }),
  },
  {
    name: 'servers.json',
    cases: 10,
    prepare: () => ({ samples: [SERVERS], mutate: mutateJson, check: checkServers }),
  },
  {
    name: "a party's certificate",
    cases: 10,
    prepare: () => ({ samples: [rootCertificates[0]], mutate: mutateText, check: checkPin }),
  },
  { name: 'Authorization with a bearer secret', cases: 30, prepare: bearers },
  {
    name: "a flag's number or duration",
    cases: 50,
    prepare: () => ({ samples: ['8780', '90d'], mutate: mutateText, check: checkNumber }),
  },
  {
    name: 'command line',
    cases: 50,
    prepare: () => ({
      samples: ['export --servers a.json --user alice --user=bob --out keys --force'],
      mutate: textMutator([' --', ' -', '=', ' --user', ' --json', ' --__proto__', ' --toString ']),
      check(line) {
        const [operands, flags] = parse(partyRequest, line.split(' '));
        assert.equal(operands.length, 1);
        for (const value of [flags.servers, ...(flags.user ?? [])]) assert.equal(typeof value, 'string');
      },
    }),
  },
];
