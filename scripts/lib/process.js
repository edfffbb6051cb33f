// Running other programs, and reporting it.

import { spawn, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { constants, getPriority, setPriority } from 'node:os';
import { join } from 'node:path';
import { root } from './paths.js';

/** A failure whose message tells the user all there is to know, so it is shown without a stack. */
export class Failure extends Error {}

/**
 * @typedef {object} RunOptions
 * @property {string} [cwd] The repository's root by default.
 * @property {NodeJS.ProcessEnv} [env]
 * @property {number} [timeout] Milliseconds until the program is stopped.
 * @property {boolean} [shell]
 * @property {boolean} [yields] Whether the program and its children give way to others on a busy machine.
 * @property {(text: string) => void} [onOutput] Also receives the program's standard output.
 */

/**
 * Progress goes to standard error, which keeps `npm pack --json` and the benchmark's tables clean.
 * @param {string} text
 */
export function announce(text) {
  console.error(`==> ${text}`);
}

/**
 * Runs a program with its output shown, and rejects unless it succeeds.
 * @param {string} program
 * @param {string[]} args
 * @param {RunOptions} [options]
 * @returns {Promise<void>}
 */
export function run(program, args, { onOutput, yields, ...options } = {}) {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, {
      cwd: root,
      stdio: ['inherit', onOutput ? 'pipe' : 'inherit', 'inherit'],
      ...options,
    });
    if (yields && child.pid)
      setPriority(child.pid, Math.min(getPriority() + 5, constants.priority.PRIORITY_LOW));
    child.stdout?.setEncoding('utf8').on('data', (text) => {
      process.stdout.write(text);
      onOutput?.(text);
    });
    /** @param {string} reason */
    const fail = (reason) => reject(new Failure(`\`${[program, ...args].join(' ')}\` ${reason}.`));
    child.on('error', (error) => fail(`did not start (${error.message})`));
    child.on('close', (code, signal) => {
      if (code === 0) resolve();
      else if (child.killed) fail('ran out of time');
      else fail(signal ? `was stopped by ${signal}` : `exited with code ${code}`);
    });
  });
}

/**
 * What a quick command prints, or `undefined` when it is missing or fails.
 * @param {string} program
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env]
 */
export function query(program, args, env) {
  const { status, stdout } = spawnSync(program, args, { cwd: root, env, encoding: 'utf8', timeout: 30_000 });
  return status === 0 ? stdout.trim() : undefined;
}

/**
 * Runs a command of an installed npm package.
 * @param {string} name The package.
 * @param {[string, ...string[]]} args The command, then its arguments.
 * @param {RunOptions} [options]
 */
export function runPackage(name, [command, ...args], options) {
  const folder = join(root, 'node_modules', name);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  return run(process.execPath, [join(folder, bin[command]), ...args], options);
}

/**
 * Like `Promise.all`, but waits for every task, so that a failure leaves no program running behind it.
 * @template {readonly unknown[] | []} T
 * @param {T} tasks
 */
export async function together(tasks) {
  await Promise.allSettled(tasks);
  return Promise.all(tasks);
}

/**
 * Runs the body of a script.
 * @param {() => Promise<unknown>} body
 */
export async function main(body) {
  try {
    await body();
  } catch (error) {
    console.error(error instanceof Failure ? `\n${error.message}` : error);
    process.exitCode = 1;
  }
}
