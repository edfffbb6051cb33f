#!/usr/bin/env node
/** The `pqveil` command. */
import { readFileSync } from 'node:fs';
import { parse } from './arguments.ts';
import type { Command } from './command.ts';
import { COMMANDS } from './commands.ts';
import { CommandError, describeError, EXIT, reasonOf, usage } from './errors.ts';
import { commandHelp, overview } from './help.ts';
import { createOutput } from './output.ts';

const args = process.argv.slice(2);
const endOfOptions = args.includes('--') ? args.indexOf('--') : args.length;
const has = (...flags: string[]) => args.slice(0, endOfOptions).some((word) => flags.includes(word));
const output = createOutput(has('--json'));
const words = args.filter((word, index) => word !== '--json' || index > endOfOptions);
const commands = Object.entries(COMMANDS);
const chosen = commands.find(([name]) => name.split(' ').every((word, index) => word === words[index]));

/** How long a stopped server waits for the reader of its log. */
const DRAIN_MS = 1000;
let isServer = false;
let isOutputLost = false;

async function load([name, importCommand]: (typeof commands)[number]): Promise<[string, Command]> {
  return [name, await importCommand()];
}

async function run(): Promise<number | undefined> {
  if (has('--help', '-h')) {
    // A file or a value named --help must not make `verify` exit as it does for a valid signature.
    const before = args.slice(0, -1).join(' ');
    const isAlone = !before || commands.some(([name]) => `${name} `.startsWith(`${before} `));
    if (!isAlone) throw usage('--help and -h take no other arguments. Write ./-h for a file of that name.');
    console.log(
      chosen ? commandHelp(...(await load(chosen))) : overview(await Promise.all(commands.map(load))),
    );
  } else if (words[0] === '--version') {
    const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
    output.result({ version }, version);
  } else if (chosen) {
    const [name, command] = await load(chosen);
    isServer = command.isServer === true;
    return command.run(...parse(command, words.slice(name.split(' ').length)), output);
  } else {
    throw usage(`Begin with a command: ${Object.keys(COMMANDS).join(', ')}.`);
  }
  return EXIT.ok;
}

function fail(error: unknown): number {
  const { code, message, peer, exitCode } = describeError(error);
  const hint = exitCode === EXIT.usage ? `\nSee "pqveil ${chosen ? `${chosen[0]} ` : ''}--help".` : '';
  if (output.isJson) console.log(JSON.stringify({ error: { code, message, peer } }));
  else console.error(`pqveil: ${message}${hint}`);
  return exitCode;
}

// Node's own code for a crash is 1, which here means an invalid signature.
process.on('uncaughtException', (error) => process.exit(fail(error)));
// A log that cannot be written has nowhere to say so.
process.stderr.on('error', () => {});
process.stdout.on('error', (error) => {
  if (!isOutputLost)
    output.warn(new CommandError('write-failed', `Cannot write to standard output: ${reasonOf(error)}.`));
  isOutputLost = true;
});

const exitCode = (await run().catch(fail)) ?? EXIT.ok;
// A hook may hold a connection open, so the process is ended, once its output has drained.
if (isServer) setTimeout(() => process.exit(exitCode), DRAIN_MS);
if (process.stdout.writableLength > 0) await new Promise((resolve) => process.stdout.write('', resolve));
// A whole turn of the event loop delivers a failed write's error, and any signal that was deferred.
await new Promise((resolve) => setImmediate(() => setImmediate(resolve)));
process.exit(isOutputLost && !isServer ? EXIT.failure : exitCode);
