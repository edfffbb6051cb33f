// What every page runs: the round trip, and the same again in the wallet's Worker.

import { roundTrip } from './round-trip.js';

async function walletToken(wallet, IssuerKey, scheme) {
  const key = await IssuerKey.generate({ scheme });
  const issuer = scheme;
  await wallet.pin({ issuer, keys: [key.publicKey.toText()] });
  await wallet.request({ issuer, count: 1, send: async ({ requests }) => [key.issue(requests[0])] });
  const { token, message } = await wallet.show({ issuer, context: 'right' });
  return ['right', 'wrong'].map((context) => key.publicKey.verify({ token, message, context }));
}

async function walletSignature(wallet, VerifyingKey) {
  const { keyId, publicKey } = await wallet.addSigningKey({ label: 'Test' });
  const signature = await wallet.sign({ keyId, message: 'right' });
  const key = await VerifyingKey.fromText(publicKey);
  return ['right', 'wrong'].map((message) => key.verify({ signature, message }));
}

async function roundTrips({ IssuerKey, SigningKey, VerifyingKey, Wallet }, walletOptions) {
  const page = await roundTrip({ IssuerKey, SigningKey });
  const wallet = await Wallet.open({ name: 'test', ...walletOptions });
  return {
    page,
    wallet: {
      token: await walletToken(wallet, IssuerKey, 'mayo1-fast'),
      lazyToken: await walletToken(wallet, IssuerKey, 'mayo3-fast'),
      signature: await walletSignature(wallet, VerifyingKey),
    },
  };
}

/** Reports by leaving for the port that the query names, which any browser can do under any CSP. */
export function report(result) {
  const port = Number(new URLSearchParams(location.search).get('report'));
  location.assign(`http://127.0.0.1:${port}/result?${encodeURIComponent(JSON.stringify(result))}`);
}

export async function runPage(classes, walletOptions) {
  report(await roundTrips(classes, walletOptions).catch((error) => ({ error: String(error) })));
}
