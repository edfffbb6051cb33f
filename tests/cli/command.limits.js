// The command's files, through the functions that read them, so that their cost is this process's.
import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { IssuerKey } from 'pqveil/blind';
import * as picnic from 'pqveil/picnic';
import { SigningKey } from 'pqveil/sign';
import { inspect } from '../../dist/cli/commands/inspect.js';
import { sign } from '../../dist/cli/commands/sign.js';
import { verify } from '../../dist/cli/commands/verify.js';
import { describeError, readText, usage } from '../../dist/cli/core.js';
import { parseConfiguration } from '../../dist/cli/party/configuration.js';
import { readPin } from '../../dist/cli/party/pem.js';
import { readServers } from '../../dist/cli/party/servers-file.js';
import { formatSchedule } from '../../dist/cli/schedule.js';
import { matcherOf } from '../../dist/cli/secret.js';
import { KiB, MiB, temporaryPath, text, times } from '../limits/sizes.js';

const SILENT = { result() {}, advise() {} };

function written(contents) {
  const path = temporaryPath('file');
  writeFileSync(path, contents);
  return path;
}

const file = (name, [start, unit], read, changes) => ({
  name: `the command's ${name}`,
  usual: 2 * KiB,
  limit: 16 * MiB,
  within: ['malformed'],
  prepare(size) {
    const path = written(Buffer.concat([Buffer.from(start), Buffer.alloc(size - start.length, unit)]));
    return () => read(path);
  },
  ...changes,
});

const inspecting = (path) => inspect.run([path], {}, SILENT);

async function signing(path, flags, Key = SigningKey) {
  const key = written((await Key.generate()).toText());
  return sign.run([path], { key, out: join(dirname(key), 'signature'), ...flags }, SILENT);
}

async function verifying(signature) {
  const key = written((await SigningKey.generate()).publicKey.toText());
  return (await verify.run([key], { key, signature }, SILENT)) === 0;
}

export const inputs = [
  file('key, comments', ['', '#\n'], inspecting),
  file('key, prefixes', ['', 'pqveil:'], inspecting),
  file('key, spaces', ['pqveil:verifying-key:', 'a '], inspecting, { within: ['truncated', 'too-large'] }),
  file('schedule, nested', ['{"keys":', '['], inspecting),
  file('party.json', ['{"origins":[', '0,'], async (path) => parseConfiguration(await readText(path))),
  file('servers.json', ['{"servers":', '['], readServers),
  file('certificate', ['-----BEGIN CERTIFICATE-----\n', 'AAAA\n'], readPin),
  file('secret', ['', 'a'], async (path) => matcherOf(path, await readText(path)), { within: ['ok'] }),
  file('file to sign', ['', 'a'], signing, { within: ['ok'], limit: undefined, largest: 64 * MiB }),
  file('file to sign with Picnic', ['', 'a'], (path) => signing(path, {}, picnic.SigningKey), {
    within: ['ok'],
    limit: MiB,
  }),
  file('signature', ['', 'a'], verifying, { limit: 2 * MiB, within: ['false'], beyond: 'false' }),
  file('signature to replace', ['pqveil:', 'secret'], (out) => signing(written(''), { out, force: true }), {
    within: ['ok'],
    limit: undefined,
    largest: 16 * MiB,
  }),
  {
    name: "the command's schedule, bad entries",
    usual: 10 * KiB,
    limit: 16 * MiB,
    within: ['malformed'],
    prepare(size) {
      const keys = Array((size - 100) >> 1).fill(0);
      const path = written(JSON.stringify({ format: 'pqveil-key-schedule', version: 1, keys }).padEnd(size));
      return () => inspecting(path);
    },
  },
  {
    name: "the command's schedule, expired keys",
    usual: 10,
    largest: 4800,
    async prepare(size) {
      const entry = { publicKey: (await IssuerKey.generate()).publicKey, notAfter: new Date(1) };
      const path = written(formatSchedule(times(size, () => entry)));
      return () => inspecting(path);
    },
  },
  {
    // The system limits an argument, on Linux to 128 KiB.
    name: "the command's argument, quoted in an error",
    usual: 100,
    largest: 128 * KiB,
    prepare: (size) => () => describeError(usage(text(size, 'secret', 'pqveil:'))),
  },
];
