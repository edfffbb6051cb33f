/** The worker's side of a wallet, for applications that build the worker themselves. */
import { init as initBlind } from '../blind/module.ts';
import { PqveilError } from '../runtime/error.ts';
import { init as initSign } from '../sign/module.ts';
import type { Answer, Call } from './messages.ts';
import { operations } from './operations.ts';
import { announce } from './presence.ts';

export { PqveilError, type PqveilErrorCode } from '../runtime/error.ts';

async function answer({ id, group, name, args, wasm }: Call): Promise<Answer> {
  try {
    if (group === 'blind') await initBlind({ wasm });
    if (group === 'sign') await initSign({ wasm });
    return { id, result: await Reflect.get(operations[group], name)(...args) };
  } catch (cause) {
    // Posting an error would drop its class and its code.
    const { code, message, retryAfter } =
      cause instanceof PqveilError ? cause : new PqveilError('internal', `The worker failed: ${cause}`);
    return { id, error: { code, message, retryAfter } };
  }
}

/** Answers a wallet's calls. Call it once, before the worker's script awaits anything. */
export function serveWallet(): void {
  const announced = announce().then((presence) => postMessage({ presence } satisfies Answer));
  announced.catch(reportError);
  addEventListener('message', async ({ data }: MessageEvent<Call>) => {
    await announced;
    postMessage(await answer(data));
  });
}
