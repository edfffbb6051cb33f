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

/** The next request that the server grants then fails, as if its reply were lost. */
function loseReply(): void {
  const real = fetch;
  window.fetch = async (...request) => {
    const response = await real(...request);
    if (!response.ok) return response;
    window.fetch = real;
    throw new TypeError('The reply was lost.');
  };
}

const kit = {
  ...library,
  modules: { 'pqveil/wallet': library, 'pqveil/privacy-pass': privacyPass },
  ...cards,
  codeOf,
  dump,
  load,
  interrupt,
  loseReply,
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
