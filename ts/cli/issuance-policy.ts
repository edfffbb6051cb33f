/** Who gets tokens from `serve issuer`. There is no default. */
import { createHash, timingSafeEqual } from 'node:crypto';
import { pathToFileURL } from 'node:url';
import type { IssuerOptions } from '../privacy-pass/index.ts';
import type { Values } from './command.ts';
import { CommandError, reasonOf, usage } from './errors.ts';
import { readText } from './read.ts';

type Authorize = IssuerOptions['authorize'];

export const POLICY_FLAGS = {
  'bearer-file': { value: 'FILE', help: 'Issue to requests that bear the secret in this file' },
  hook: { value: 'MODULE', help: "Let this module's default export decide" },
  open: { help: 'Issue to anyone, without limit' },
} as const;

const digest = (text: string) => createHash('sha256').update(text).digest();

function bearer(source: string, text: string): Authorize {
  const secret = text.trim();
  if (!/^[!-~]{16,}$/.test(secret))
    throw new CommandError(
      'malformed',
      `${source} must hold one secret: 16 or more ASCII characters, with no space.`,
    );
  const expected = digest(secret);
  return ({ request }) => {
    const [, given = ''] = /^bearer +(\S+)$/i.exec(request.headers.get('authorization') ?? '') ?? [];
    return timingSafeEqual(digest(given), expected);
  };
}

async function hook(path: string): Promise<Authorize> {
  const module = await import(pathToFileURL(path).href).catch((error) => {
    throw new CommandError('read-failed', `Cannot load the hook ${path}: ${reasonOf(error)}`);
  });
  if (typeof module.default === 'function') return module.default;
  throw new CommandError('malformed', `The default export of ${path} must be a function.`);
}

export async function choosePolicy(flags: Values<typeof POLICY_FLAGS>): Promise<Authorize> {
  const [file, variable] = [flags['bearer-file'], process.env.PQVEIL_BEARER_SECRET];
  if ([file, variable, flags.hook, flags.open].filter((choice) => choice !== undefined).length !== 1)
    throw usage(
      'Say who gets tokens, with exactly one of --bearer-file, PQVEIL_BEARER_SECRET, --hook and --open.',
    );
  if (file !== undefined) return bearer(file, await readText(file));
  if (variable !== undefined) return bearer('PQVEIL_BEARER_SECRET', variable);
  return flags.hook === undefined ? () => true : hook(flags.hook);
}
