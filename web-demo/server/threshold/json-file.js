import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';

/** @param {string} path */
export const readJson = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined);

/**
 * A crash leaves the old file or the new one, and never half of one.
 * @param {string} path
 * @param {object} value
 */
export function writeJson(path, value) {
  writeFileSync(`${path}.new`, JSON.stringify(value), { mode: 0o600, flush: true });
  renameSync(`${path}.new`, path);
}
