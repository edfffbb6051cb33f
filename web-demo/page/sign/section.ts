// Signs and verifies a message or a file, all in the browser.
import { columns, hint, lede } from '../dom.ts';
import { openWallet } from '../open-wallet.ts';
import { keysPanel } from './keys-panel.ts';
import { signPanel } from './sign-panel.ts';
import { signingMeasurements } from './steps.ts';
import { verifyPanel } from './verify-panel.ts';

const INTRODUCTION =
  'Sign a message or a file with a secret key that stays in your wallet. Anyone who has the public key can check it.';

const LIMITS =
  'Forgery is meant to be hard even for a quantum computer, if the alternating-moduli function is ' +
  'one-way, a young assumption.';

export async function mount(root: HTMLElement, visit: AbortSignal): Promise<void> {
  const measurements = signingMeasurements();
  const keys = keysPanel(() => signing.clearStatus());
  const verifying = verifyPanel(measurements);
  const signing = signPanel({ keyInUse: keys.keyInUse, measurements, onTry: verifying.fill });

  await keys.draw();
  // If the wallet does not open, the keys' card has said why, and verifying still works.
  const wallet = await openWallet().catch(() => undefined);
  wallet?.addEventListener('change', keys.draw, { signal: visit });
  root.append(
    lede(INTRODUCTION),
    columns(signing.element, verifying.element),
    columns(keys.element, measurements.element),
    hint(LIMITS),
  );
}
