import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { PqveilError, requestFromServers } from '../../threshold/index.ts';
import { checkRuntime } from '../../threshold/node/tls.ts';
import { command } from '../command.ts';
import { usage } from '../errors.ts';
import { fields } from '../output.ts';
import { startChild } from '../party/child.ts';
import { createAll, LOCAL_FLAGS, layoutOf } from '../party/create.ts';
import { localFolder } from '../party/folder.ts';
import { readServers, SERVERS_FILE } from '../party/servers-file.ts';
import { untilStopped } from '../party/stop.ts';

export const partyLocal = command({
  summary: 'Run all parties on this machine',
  details: `It makes their folders if there are none, starts a process for each and sets their key up.
They stop together. One machine then holds the key, so this is for development.`,
  isServer: true,
  operands: ['FOLDER'],
  flags: {
    ...LOCAL_FLAGS,
    'allow-export': { help: "Let all export users' secret keys" },
  },
  async run([folder], flags, output) {
    const layout = layoutOf(flags);
    checkRuntime();
    const serversFile = join(folder, SERVERS_FILE);
    if (!existsSync(serversFile)) createAll(folder, layout);
    else if (flags.port || flags.count)
      throw usage(`${folder} has its parties and ports already, in ${SERVERS_FILE} and each party.json.`);
    const servers = await readServers(serversFile);

    const stopped = untilStopped();
    const options = flags['allow-export'] ? ['--allow-export'] : [];
    const indices = servers.flatMap((server, index) => (server ? [index] : []));
    const children = indices.map((index) => startChild(index, localFolder(folder, index), options, output));
    const ended = Promise.race([stopped, ...children.map((child) => child.ended)]);

    async function setUp(): Promise<void> {
      const urls = await Promise.all(children.map((child) => child.listening));
      const key = await requestFromServers({ servers, request: { operation: 'setup' } }).catch((error) => {
        // A hook may keep the set-up for another caller. The party has logged its refusal.
        if (!(error instanceof PqveilError) || error.code !== 'forbidden') throw error;
      });
      const rows = Object.fromEntries(urls.map((url, at) => [`party ${indices[at]}`, url]));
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
