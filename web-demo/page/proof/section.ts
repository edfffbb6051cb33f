// Convinces the server that the visitor knows a secret with some SHA-256, without sending the secret.
import type { ProofBackend } from 'pqveil/proof';
import { MAX_SECRET_BYTES } from '../../shared/proof.ts';
import { toBase64, toHex } from '../bytes.ts';
import { columns, el, hint, lede } from '../dom.ts';
import { formatBytes } from '../format.ts';
import { choiceField, encodedBox, textField } from '../forms/fields.ts';
import { actions, button, type Outcome, panel, submitButton, type Wait } from '../forms/panel.ts';
import { Problem } from '../forms/problems.ts';
import { post } from '../http.ts';
import { type Measurement, measurementsCard } from '../measurements.ts';
import { proveInWorker } from './prover.ts';

const INTRODUCTION =
  'Prove that you know a secret with this SHA-256. The server gets the hash, the secret’s length and a ' +
  'proof, which tells it nothing more. There are no keys and no trusted set-up.';

const LIMITS =
  'Anyone can test guesses against the hash, so only a random secret stays secret. Each proof answers a ' +
  'fresh nonce from the server, and cannot be used twice.';

const BACKENDS = { vole: 'VOLE-in-the-head', zkbpp: 'ZKB++' } satisfies Partial<Record<ProofBackend, string>>;

const STEPS = {
  build: { name: 'Build', detail: 'Your browser builds the circuit' },
  prove: { name: 'Prove', detail: 'Your browser makes the proof' },
  verify: { name: 'Verify', detail: 'The server checks the proof' },
};

const SENTENCES = {
  'invalid-proof': 'The server refused the proof.',
  'stale-nonce': 'The server has forgotten what it asked for, perhaps in a restart. Prove it again.',
};

const utf8 = (text: string) => new TextEncoder().encode(text);
const sha256 = async (text: string) => new Uint8Array(await crypto.subtle.digest('SHA-256', utf8(text)));

export async function mount(root: HTMLElement): Promise<void> {
  const measurements = measurementsCard(STEPS);
  const steps = Object.keys(STEPS) as (keyof typeof STEPS)[];
  const initial = toHex(crypto.getRandomValues(new Uint8Array(16)));
  const secretField = textField({
    name: 'proof/secret',
    label: 'Secret',
    noun: 'secret',
    initial,
    isPrivate: true,
  });
  const digestBox = Object.assign(encodedBox(2), { readOnly: true });
  const backendField = choiceField('proof/backend', 'Backend', BACKENDS);

  async function drawDigest(): Promise<void> {
    const text = secretField.box.value;
    const digest = await sha256(text);
    if (text === secretField.box.value) digestBox.value = toHex(digest);
  }

  async function prove(isHonest: boolean, { signal, progress, forVisitor }: Wait): Promise<Outcome> {
    const begin = (step: keyof typeof STEPS) => {
      const done = steps.indexOf(step);
      progress(`Step ${done + 1} of ${steps.length}: ${STEPS[step].detail}.`, done, steps.length);
    };
    const text = secretField.box.value;
    const [secret, backend] = [utf8(text), backendField.read()];
    measurements.clear(...steps);
    if (secret.length === 0 || secret.length > MAX_SECRET_BYTES)
      throw new Problem(`Enter a secret of 1 to ${MAX_SECRET_BYTES} bytes. This one has ${secret.length}.`);
    // The random secret that the page offered is now the visitor's, so a reload must keep it.
    secretField.set(text);

    begin('build');
    const { nonce } = await post<{ nonce: string }>('proof/nonce', {}, signal);
    const digest = await sha256(text);
    const { proof, milliseconds } = await forVisitor(
      proveInWorker({ secret, digest, backend, nonce }, signal, (milliseconds) => {
        measurements.record('build', { milliseconds });
        begin('prove');
      }),
    );
    measurements.record('prove', { milliseconds, bytes: proof.length });

    begin('verify');
    const claimed = isHonest ? digest : crypto.getRandomValues(new Uint8Array(32));
    const claim = {
      length: secret.length,
      digest: toBase64(claimed),
      backend,
      nonce,
      proof: toBase64(proof),
    };
    measurements.record('verify', await post<Measurement>('proof/verify', claim, signal));
    const size = formatBytes(proof.length);
    return ['good', `The server accepted a proof of ${size}. The secret never left this browser.`];
  }

  const cheat = button('Claim another hash', () => view.run((wait) => prove(false, wait)));
  const view = panel({
    title: 'Prove that you know it',
    controls: [
      hint('“Claim another hash” sends your proof with a random hash, which the server should refuse.'),
      secretField.element,
      el('label', {}, 'Its SHA-256', digestBox),
      backendField.element,
      actions(submitButton('Prove'), cheat),
    ],
    submit: (wait) => prove(true, wait),
    withdraw: () => measurements.clear(...steps),
    sentences: SENTENCES,
  });

  secretField.box.addEventListener('input', drawDigest);
  await drawDigest();
  root.append(lede(INTRODUCTION), columns(view.element, measurements.element), hint(LIMITS));
}
