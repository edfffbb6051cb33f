// Bundles the wallet as an application would, and hands it to the tests.
import * as privacyPass from 'pqveil/privacy-pass';
import * as library from 'pqveil/wallet';
import { cards } from './cards.js';
import { dump, load } from './dump.js';
import { interrupt } from './interrupt.js';

const send: library.RequestOptions['send'] = ({ keyId, requests }) =>
  Promise.all(
    requests.map(async (body) => {
      const response = await fetch(`/issue?key=${keyId}`, { method: 'POST', body });
      return new Uint8Array(await response.arrayBuffer());
    }),
  );

/** Errors lose their class and code on the way to Node, so this reports the code as data. */
function codeOf(work: Promise<unknown>): Promise<string> {
  return work.then(
    () => 'no error',
    (error) => (error instanceof library.PqveilError ? error.code : String(error)),
  );
}

const kit = {
  ...library,
  modules: { 'pqveil/wallet': library, 'pqveil/privacy-pass': privacyPass },
  ...cards,
  codeOf,
  dump,
  load,
  interrupt,
  send,
  /** The one server is the Privacy Pass issuer and the site. */
  site: { issuer: location.host, originNames: [location.host] },
  ownWorker: (name = '') => new Worker(new URL('./own-worker.ts', import.meta.url), { type: 'module', name }),
};
window.kit = kit;

declare global {
  interface Window {
    kit: typeof kit;
  }
  var wallet: library.Wallet;
}
