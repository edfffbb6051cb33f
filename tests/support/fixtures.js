// What users may have stored. A folder is a release, not a header's version: v1 holds what release 1 wrote, and v2
// whatever has been added since.
// The keys in them are for tests alone.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';

const locate = (name, folder) => new URL(`../compat/${folder}/${name}.json`, import.meta.url);
const mapValues = (object, convert) =>
  Object.fromEntries(Object.entries(object).map(([k, v]) => [k, convert(v)]));

/** A name that release 1 lacks belongs to the next release, so by default nothing is ever added to v1. */
const folderOf = (name) => (existsSync(locate(name, 'v1')) ? 'v1' : 'v2');

/** Writes a fixture, unless it exists. */
export function addFixture(name, { text, bytes }, folder = folderOf(name)) {
  const file = locate(name, folder);
  if (existsSync(file)) return;
  const base64 = mapValues(bytes, (value) => Buffer.from(value).toString('base64'));
  mkdirSync(new URL('.', file), { recursive: true });
  writeFileSync(file, `${JSON.stringify({ text, base64 }, null, 2)}\n`);
}

export function readFixture(name, folder = folderOf(name)) {
  const { text, base64 } = JSON.parse(readFileSync(locate(name, folder), 'utf8'));
  return { text, bytes: mapValues(base64, (value) => new Uint8Array(Buffer.from(value, 'base64'))) };
}

/** The binary values of every fixture of every release. */
export const storedBytes = () =>
  ['v1', 'v2'].flatMap((folder) =>
    readdirSync(new URL(`../compat/${folder}`, import.meta.url))
      .filter((file) => file.endsWith('.json'))
      .map((file) => JSON.parse(readFileSync(locate(file.slice(0, -'.json'.length), folder), 'utf8')))
      .flatMap(({ base64 = {} }) => Object.values(base64).map((value) => Buffer.from(value, 'base64'))),
  );
