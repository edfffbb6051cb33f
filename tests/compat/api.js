// The public API as lines of text, each of which is one promise.
// It is written here, over TypeDoc, and not left to API Extractor: it must compare line by line with the released
// v1/api.txt, and it covers the command's flags and exit codes, which API Extractor does not.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { COMMANDS } from '../../dist/cli/commands.js';
import { COMMON_FLAGS, EXIT } from '../../dist/cli/core.js';
import { readApi } from '../../scripts/api/index.js';
import { wasmModules } from '../../scripts/lib/manifests.js';

const RELEASED = new URL('v1/api.txt', import.meta.url);
export const CHANGES = new URL('v2/api-changes.txt', import.meta.url);

export const readLines = (file) => readFileSync(file, 'utf8').split(/\r?\n/).filter(Boolean);

/** A union has a line for each alternative, so that a new error code or scheme is only an addition. */
function exportLines({ name, signature, members, choices }) {
  if (choices.length === 0) return [signature, ...members.map((member) => `${name} has ${member.signature}`)];
  return [signature.split(/ = (?![^<]*> = )/)[0], ...choices.map((choice) => `${name} may be ${choice}`)];
}

/** What several subpaths export is spelt out under the first alone. */
function libraryLines(subpaths) {
  const homes = new Map();
  return subpaths.flatMap(({ subpath, exports }) =>
    exports.flatMap((entry) => {
      if (homes.has(entry.id)) return `${subpath}: ${entry.name} of ${homes.get(entry.id)}`;
      homes.set(entry.id, subpath);
      return exportLines(entry).map((line) => `${subpath}: ${line}`);
    }),
  );
}

async function commandLines([name, load]) {
  const { operands, flags } = await load();
  const flagLines = Object.entries({ ...flags, ...COMMON_FLAGS }).map(
    ([flag, { value, required, multiple }]) =>
      [`--${flag}`, value, required && '(required)', multiple && '(repeatable)'].filter(Boolean).join(' '),
  );
  return [operands.join(' ') || 'no operands', ...flagLines].map((line) => `pqveil ${name}: ${line}`);
}

/** The command's exit codes, and the error codes that it has beside the library's. */
async function outcomeLines() {
  const file = fileURLToPath(new URL('../../dist/cli/errors.js', import.meta.url));
  const [{ exports }] = await readApi([{ name: 'pqveil', file }]);
  const codes = exports
    .find(({ name }) => name === 'Code')
    .choices.filter((code) => code !== 'PqveilErrorCode');
  return [
    ...Object.entries(EXIT).map(([name, status]) => `pqveil: exits with ${status} for ${name}`),
    ...codes.map((code) => `pqveil: fails with ${code}`),
  ];
}

async function currentLines(subpaths) {
  const modules = wasmModules().map((name) => `pqveil/wasm/${name}.wasm`);
  return [
    libraryLines(subpaths),
    modules,
    await outcomeLines(),
    ...(await Promise.all(Object.entries(COMMANDS).map(commandLines))),
  ].flat();
}

/** The released lines that are gone, marked `-`, and then the new ones, marked `+`. */
export async function changesSinceRelease(subpaths) {
  const [released, current] = [readLines(RELEASED), await currentLines(subpaths)];
  const marked = (mark, lines, others) =>
    lines.filter((line) => !others.includes(line)).map((line) => `${mark} ${line}`);
  return [...marked('-', released, current), ...marked('+', current, released)];
}
