// Turns an example into a program that checks its own `statement; // => value` comments, and runs it.

import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseSync, transformWithOxc } from 'vite';
import { root } from '../../scripts/lib/paths.js';
import { exec } from '../support/exec.js';

const FILE = 'example.ts';

/** Every node of a syntax tree, parents first. */
function* walk(node) {
  if (typeof node !== 'object' || node === null) return;
  if (node.type) yield node;
  for (const child of Object.values(node)) yield* walk(child);
}

/** The expression that a statement shows: its own, what it logs, or what it assigns to its one name. */
function shownBy(statement, code) {
  if (statement.type === 'VariableDeclaration') {
    const [{ id, init }, ...others] = statement.declarations;
    return others.length === 0 && id.type === 'Identifier' ? init : undefined;
  }
  if (statement.type !== 'ExpressionStatement') return undefined;
  const { expression } = statement;
  const logsOneValue =
    code.startsWith('console.log(', expression.start) && expression.arguments?.length === 1;
  return logsOneValue ? expression.arguments[0] : expression;
}

/**
 * Wraps each claim in a call of `__check(index, actual, expected)`.
 * @param {string} code
 * @returns {{ body: string, labels: string[] }}
 */
export function instrument(code) {
  const { program, comments, errors } = parseSync(FILE, code, { sourceType: 'module' });
  if (errors.length > 0) throw new SyntaxError(errors[0].message);
  const nodes = [...walk(program)];
  const claims = comments
    .filter(({ value }) => value.trimStart().startsWith('=>'))
    .map((comment) => {
      const end = code.slice(0, comment.start).trimEnd().length;
      const shown = nodes
        .filter((node) => node.end === end)
        .map((node) => shownBy(node, code))
        .findLast(Boolean);
      if (!shown) throw new Error(`"//${comment.value}" follows no statement that has a value.`);
      const expected = comment.value.trim().slice(2);
      return { shown, expected, label: `${code.slice(shown.start, shown.end)} =>${expected}` };
    });

  // Last to first, so that the offsets still to be used stay right. Comments may nest inside a claim's
  // expression, so its two ends are separate insertions.
  const insertions = claims
    .flatMap(({ shown, expected }, index) => [
      { at: shown.start, text: `__check(${index}, (` },
      { at: shown.end, text: `), (${expected}\n))` },
    ])
    .sort((a, b) => b.at - a.at);
  const body = insertions.reduce(
    (text, { at, text: added }) => text.slice(0, at) + added + text.slice(at),
    code,
  );
  return { body, labels: claims.map(({ label }) => label) };
}

function withAssertions(code) {
  const { body, labels } = instrument(code);
  return `import __assert from 'node:assert/strict';
const __labels = ${JSON.stringify(labels)};
const __unreached = new Set(__labels);
function __check(index, actual, expected) {
  __unreached.delete(__labels[index]);
  try {
    __assert.deepEqual(actual, expected);
  } catch (error) {
    console.error('Wrong: ' + __labels[index] + '\\n' + error.message);
    process.exitCode = 1;
  }
  return actual;
}
process.on('exit', () => {
  for (const label of __unreached) console.error('Never reached: ' + label);
  if (__unreached.size > 0) process.exitCode = 1;
});
${body}`;
}

/**
 * @param {string} code JavaScript or TypeScript.
 * @param {string} folder Where it runs, and so where its imports resolve.
 * @param {NodeJS.ProcessEnv} [env] Added to its environment.
 * @param {string} [node] The program that runs it.
 */
export async function runExample(code, folder, env, node = process.execPath) {
  const program = await transformWithOxc(withAssertions(code), FILE, {
    typescript: { onlyRemoveTypeImports: true },
    tsconfig: false,
  });
  writeFileSync(join(folder, 'example.mjs'), program.code);
  await exec(node, ['example.mjs'], {
    cwd: folder,
    env: { ...process.env, ...env },
    timeout: 60_000,
  });
}

/** Stands in for installing pqveil and the `others` in `folder`, with links to this clone's. */
export function linkPackages(folder, others) {
  const packages = [['pqveil', root], ...others.map((name) => [name, join(root, 'node_modules', name)])];
  for (const [name, source] of packages) {
    const link = join(folder, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(source, link, 'junction');
  }
}
