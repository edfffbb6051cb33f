// Plays issuer, holder and verifier for each scheme that it is sent, off the page's thread.
import { type BlindScheme, IssuerKey } from 'pqveil/blind';
import { timed } from '../../shared/timed.ts';

const RUNS = 3;

export type Figures = Awaited<ReturnType<typeof measure>>;

function roundTrip(key: IssuerKey) {
  const { publicKey } = key;
  const message = crypto.getRandomValues(new Uint8Array(32));
  const [credential, obtain] = timed(() => {
    const pending = publicKey.request({ message });
    return pending.finalize(key.issue(pending.request));
  });
  const [token, show] = timed(() => credential.show());
  const [isValid, verify] = timed(() => publicKey.verify({ token, message }));
  if (!isValid) throw new Error(`A ${key.scheme} token did not verify.`);
  return { obtain, show, verify };
}

async function measure(scheme: BlindScheme) {
  const key = await IssuerKey.generate({ scheme });
  const runs = Array.from({ length: RUNS }, () => roundTrip(key));
  const median = (step: keyof ReturnType<typeof roundTrip>) =>
    runs.map((run) => run[step]).sort((a, b) => a - b)[RUNS >> 1] as number;
  const { request, response, token } = key.publicKey.sizes;
  return {
    token,
    issuance: request + response,
    key: key.publicKey.toBytes().length,
    obtain: median('obtain'),
    show: median('show'),
    verify: median('verify'),
  };
}

addEventListener('message', async ({ data }: MessageEvent<BlindScheme[]>) => {
  for (const scheme of data) postMessage(await measure(scheme).catch(console.error));
});
