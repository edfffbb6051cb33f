/**
 * The worker's side of a wallet, for applications that build the worker themselves.
 * @module
 */

import { init as initBlind } from '../blind/index.ts';
import { init as initCredential } from '../credential/index.ts';
import { init as initLinkable } from '../linkable/index.ts';
import type { WasmSource } from '../shared/modules/loader.ts';
import { init as initSign } from '../sign/index.ts';
import { type Answer, type Call, fromFailure, type Supply, toFailure } from './messages.ts';
import { operations } from './operations.ts';
import { announce } from './presence.ts';

export { PqveilError, type PqveilErrorCode } from '../shared/checks/error.ts';

const supplies = new Map<string, (supply: Supply) => void>();

/** Asks the page where a module is. A loader asks for each only once at a time. */
async function wasm(name: string): Promise<WasmSource> {
  const supply = await new Promise<Supply>((resolve) => {
    supplies.set(name, resolve);
    postMessage({ wants: name } satisfies Answer);
  });
  if ('error' in supply) throw fromFailure(supply.error);
  // Without a source, the loader takes the package's own file.
  return supply.wasm as WasmSource;
}

async function answer({ id, group, name, args }: Call): Promise<Answer> {
  try {
    if (group === 'blind') await initBlind({ wasm });
    if (group === 'sign') await initSign({ wasm });
    if (group === 'credential') await initCredential({ wasm });
    if (group === 'linkable') await initLinkable({ wasm });
    return { id, result: await Reflect.get(operations[group], name)(...args) };
  } catch (cause) {
    return { id, error: toFailure(cause) };
  }
}

/** Answers a wallet's calls. Call it once, before the worker's script awaits anything. */
export function serveWallet(): void {
  const announced = announce().then((presence) => postMessage({ presence } satisfies Answer));
  announced.catch(reportError);
  // The lost call has no id to answer, so the page is told by the worker's `error` event.
  addEventListener('messageerror', () => reportError(new Error('A message from the page was unreadable.')));
  addEventListener('message', async ({ data }: MessageEvent<Call | Supply>) => {
    if ('module' in data) return supplies.get(data.module)?.(data);
    await announced;
    postMessage(await answer(data));
  });
}
