// What users may have stored under format version 1. The keys in it are for tests alone.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const locate = (name) => new URL(`v1/${name}.json`, import.meta.url);
const mapValues = (object, convert) =>
  Object.fromEntries(Object.entries(object).map(([k, v]) => [k, convert(v)]));

export function addFixture(name, { text, bytes }) {
  if (existsSync(locate(name))) return;
  const base64 = mapValues(bytes, (value) => Buffer.from(value).toString('base64'));
  writeFileSync(locate(name), `${JSON.stringify({ text, base64 }, null, 2)}\n`);
}

export function readFixture(name) {
  const { text, base64 } = JSON.parse(readFileSync(locate(name), 'utf8'));
  return { text, bytes: mapValues(base64, (value) => new Uint8Array(Buffer.from(value, 'base64'))) };
}
