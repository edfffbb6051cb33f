/** Who gets tokens from `serve issuer`. There is no default. */
import type { IssuerOptions } from '../privacy-pass/index.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { environment } from './arguments.ts';
import type { Values } from './command.ts';
import { usage } from './errors.ts';
import { loadHook } from './hook.ts';
import { readText } from './read.ts';
import { matcherOf } from './secret.ts';

type Authorize = IssuerOptions['authorize'];

export const POLICY_FLAGS = {
  'bearer-file': { value: 'FILE', help: 'Issue to requests that bear the secret in this file' },
  hook: { value: 'MODULE', help: "Let this module's default export decide" },
  open: { help: 'Issue to anyone, without limit' },
} as const;

function bearer(source: string, text: string): Authorize {
  const matches = matcherOf(source, text);
  return ({ request }) => {
    const [, given = ''] = /^bearer +(\S+)$/i.exec(request.headers.get('authorization') ?? '') ?? [];
    return matches(given);
  };
}

/** A hook may import another copy of pqveil than the command's, whose refusals the issuer would take for failures. */
function withOwnErrors(hook: Authorize): Authorize {
  return async (attempt) => {
    try {
      return await hook(attempt);
    } catch (error) {
      const { name, code, message, retryAfter } = Object(error);
      const isRefusal = name === 'PqveilError' && ['forbidden', 'rate-limited', 'busy'].includes(code);
      throw isRefusal ? new PqveilError(code, message, { retryAfter }) : error;
    }
  };
}

export async function choosePolicy(flags: Values<typeof POLICY_FLAGS>): Promise<Authorize> {
  const [file, variable] = [flags['bearer-file'], environment('PQVEIL_BEARER_SECRET')];
  if ([file, variable, flags.hook, flags.open].filter((choice) => choice !== undefined).length !== 1)
    throw usage(
      'Say who gets tokens, with exactly one of --bearer-file, PQVEIL_BEARER_SECRET, --hook and --open.',
    );
  if (file !== undefined) return bearer(file, await readText(file));
  if (variable !== undefined) return bearer('PQVEIL_BEARER_SECRET', variable);
  return flags.hook === undefined ? () => true : withOwnErrors(await loadHook<Authorize>(flags.hook));
}
