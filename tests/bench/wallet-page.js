// What the wallet's benchmark runs in the page. Each function is sent there alone, so it uses nothing of this file.

export async function openWallet({ name, publicKey }) {
  globalThis.cryptography = 0;
  // Every token that the worker finishes counts, since a spend also waits for a rehearsal that has begun.
  const worker = () => {
    const started = window.kit.ownWorker();
    started.addEventListener(
      'message',
      ({ data }) => (globalThis.cryptography += data.result?.milliseconds ?? 0),
    );
    return started;
  };
  globalThis.wallet = await window.kit.Wallet.open({ name, worker });
  if (publicKey) await wallet.pin({ issuer: location.host, url: location.origin, keys: [publicKey] });
  // As a page that shows its balance would.
  wallet.addEventListener('change', () => Promise.all([wallet.balance(), wallet.history()]));
}

export async function topUp(count) {
  const start = performance.now();
  await wallet.topUp({ ...window.kit.site, count });
  return performance.now() - start;
}

export async function requestCredentials(count) {
  await wallet.request({ issuer: location.host, count, send: window.kit.send });
}

/** From the site's 401 to the request with the token. */
export async function spendToken(scheme) {
  const { createClient, encodeChallenge, TOKEN_TYPES } = window.kit.modules['pqveil/privacy-pass'];
  const { issuer: issuerName, originNames } = window.kit.site;
  const challenge = encodeChallenge({ tokenType: TOKEN_TYPES[scheme], issuerName, originNames });
  const encoded = btoa(String.fromCharCode(...challenge))
    .replaceAll('+', '-')
    .replaceAll('/', '_');
  const headers = { 'www-authenticate': `PrivateToken challenge="${encoded}"` };
  const times = [];
  const site = async () =>
    new Response(null, times.push(performance.now()) === 1 ? { status: 401, headers } : {});
  await createClient({ tokens: wallet, fetch: site })(`/article/${crypto.randomUUID()}`);
  if (times.length !== 2) throw new Error('The wallet gave no token.');
  const [{ milliseconds }] = await wallet.history();
  return { cryptography: milliseconds.show, whole: times[1] - times[0] };
}

/** From the verifier's context to the token. */
export async function spendCredential() {
  const [start, before] = [performance.now(), globalThis.cryptography];
  await wallet.show({ issuer: location.host, context: crypto.randomUUID() });
  return { cryptography: globalThis.cryptography - before, whole: performance.now() - start };
}
