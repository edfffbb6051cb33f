// Adds the fixture of an issuer's key folder, if there is none: one active key, and one that has expired.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { root } from '../../scripts/lib/paths.js';
import { addFixture } from '../support/fixtures.js';

const folder = mkdtempSync(join(tmpdir(), 'pqveil-fixture-'));
const pqveil = (...args) =>
  execFileSync(process.execPath, [join(root, 'dist/cli/main.js'), ...args], { encoding: 'utf8' });
const read = (name) => readFileSync(join(folder, name), 'utf8');

pqveil('rotate', folder);
pqveil('rotate', folder, '--start-in', '0', '--overlap', '0', '--lifetime', '99999d');
// Dated back, so that the statuses do not depend on this machine's clock.
writeFileSync(
  join(folder, 'schedule.json'),
  read('schedule.json').replace(/"20\d\d-\d\d-\d\dT/g, '"2024-01-01T'),
);
const files = Object.fromEntries(readdirSync(folder).map((name) => [name, read(name)]));
addFixture('key-schedule', { text: { described: pqveil('inspect', folder, '--json'), ...files }, bytes: {} });
rmSync(folder, { recursive: true });
