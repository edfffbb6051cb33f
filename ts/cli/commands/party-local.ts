import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { PqveilError, requestFromServers } from '../../threshold/index.ts';
import { checkRuntime } from '../../threshold/node/tls.ts';
import { integer } from '../arguments.ts';
import { command } from '../command.ts';
import { usage } from '../errors.ts';
import { fields } from '../output.ts';
import { startChild } from '../party/child.ts';
import { createThree, FIRST_PORT, LAST_FIRST_PORT } from '../party/create.ts';
import { INDICES, localFolder } from '../party/folder.ts';
import { readServers, SERVERS_FILE } from '../party/servers-file.ts';
import { untilStopped } from '../party/stop.ts';

export const partyLocal = command({
  summary: 'Run all three parties on this machine',
  details: `It makes their folders if there are none, starts three processes and sets their key up.
They stop together. One machine then holds the key, so this is for development.`,
  isServer: true,
  operands: ['FOLDER'],
  flags: {
    port: { value: 'N', help: `For a new folder: the first of six ports (default: ${FIRST_PORT})` },
    'allow-export': { help: "Let all three export users' secret keys" },
  },
  async run([folder], flags, output) {
    const port = integer('port', flags.port, 1, LAST_FIRST_PORT);
    checkRuntime();
    const serversFile = join(folder, SERVERS_FILE);
    if (!existsSync(serversFile)) createThree(folder, port ?? FIRST_PORT);
    else if (port) throw usage(`${folder} has its ports already, in ${SERVERS_FILE} and each party.json.`);
    const servers = await readServers(serversFile);

    const stopped = untilStopped();
    const options = flags['allow-export'] ? ['--allow-export'] : [];
    const children = INDICES.map((index) => startChild(index, localFolder(folder, index), options, output));
    const ended = Promise.race([stopped, ...children.map((child) => child.ended)]);

    async function setUp(): Promise<void> {
      const urls = await Promise.all(children.map((child) => child.listening));
      const key = await requestFromServers({ servers, request: { operation: 'setup' } }).catch((error) => {
        // A hook may keep the set-up for another caller. The party has logged its refusal.
        if (!(error instanceof PqveilError) || error.code !== 'forbidden') throw error;
      });
      const rows = Object.fromEntries(urls.map((url, index) => [`party ${index}`, url]));
      const pids = children.map(({ pid }) => pid);
      output.result({ urls, pids, serversFile, ...key }, fields({ ...rows, serversFile, ...key }));
    }

    try {
      await Promise.race([ended, setUp().then(() => ended)]);
    } finally {
      for (const child of children) child.stop();
      await Promise.allSettled(children.map((child) => child.ended));
    }
  },
});
