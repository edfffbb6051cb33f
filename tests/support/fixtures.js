// What users may have stored: v1 holds what release 1 wrote, and v2 the formats added since.
// The keys in them are for tests alone.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';

const locate = (name, folder) => new URL(`../compat/${folder}/${name}.json`, import.meta.url);
const mapValues = (object, convert) =>
  Object.fromEntries(Object.entries(object).map(([k, v]) => [k, convert(v)]));

/** Writes a fixture, unless it exists. */
export function addFixture(name, { text, bytes }, folder = 'v1') {
  const file = locate(name, folder);
  if (existsSync(file)) return;
  const base64 = mapValues(bytes, (value) => Buffer.from(value).toString('base64'));
  mkdirSync(new URL('.', file), { recursive: true });
  writeFileSync(file, `${JSON.stringify({ text, base64 }, null, 2)}\n`);
}

export function readFixture(name, folder = 'v1') {
  const { text, base64 } = JSON.parse(readFileSync(locate(name, folder), 'utf8'));
  return { text, bytes: mapValues(base64, (value) => new Uint8Array(Buffer.from(value, 'base64'))) };
}
