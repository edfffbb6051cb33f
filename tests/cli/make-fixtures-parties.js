// Adds the fixture of three parties' folders and their servers.json, after the set-up, if there is none.
// Run it under Node 24.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { addFixture } from '../support/fixtures.js';
import { BIN, freePorts } from './support.js';

const cwd = mkdtempSync(join(tmpdir(), 'pqveil-fixture-'));
const port = await freePorts();
const parties = spawn(process.execPath, [BIN, 'party', 'local', '.', '--port', port, '--json'], { cwd });
const [started] = await once(parties.stdout, 'data');
parties.kill();
await once(parties, 'exit');

const read = (pattern, encoding) =>
  Object.fromEntries(
    readdirSync(cwd, { recursive: true })
      .filter((name) => pattern.test(name))
      .map((name) => [name, readFileSync(join(cwd, name), encoding)]),
  );
addFixture('parties', {
  text: { port, keyId: JSON.parse(started).keyId, files: read(/\.(json|key|crt|txt)$/, 'utf8') },
  bytes: read(/share$/),
});
rmSync(cwd, { recursive: true });
