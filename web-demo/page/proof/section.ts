// Convinces the server that the visitor knows a secret with some SHA-256, without sending the secret.
import type { ProofBackend } from 'pqveil/proof';
import { MAX_SECRET_BYTES } from '../../shared/proof.js';
import { toBase64, toHex } from '../bytes.js';
import { card, el, hint } from '../dom.js';
import { formatBytes } from '../format.js';
import { post } from '../http.js';
import { type Measurement, measurementsCard } from '../measurements.js';
import { progressView } from '../progress-view.js';
import { type Outcome, taskRunner } from '../tasks.js';
import { proveInWorker } from './prover.js';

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

const utf8 = (text: string) => new TextEncoder().encode(text);
const sha256 = async (text: string) => new Uint8Array(await crypto.subtle.digest('SHA-256', utf8(text)));

export async function mount(root: HTMLElement): Promise<void> {
  const { status, run } = taskRunner(root, drawDigest);
  const measurements = measurementsCard(STEPS);
  // Spelling services and form history must not get hold of the secret.
  const secretBox = el('input', { spellcheck: false, autocomplete: 'off', oninput: drawDigest });
  secretBox.value = toHex(crypto.getRandomValues(new Uint8Array(16)));
  const digestBox = el('textarea', { className: 'encoded', rows: 2, readOnly: true });
  const choices = Object.entries(BACKENDS).map(([value, name]) => el('option', { value }, name));
  const backendBox = el('select', {}, ...choices);
  const start = el('button', { className: 'primary', onclick: () => run(() => prove(true)) }, 'Prove');
  const cheat = el('button', { onclick: () => run(() => prove(false)) }, 'Claim another hash');
  const details = Object.values(STEPS).map(({ detail }) => detail);
  const progress = progressView(start, (done, total) => `Step ${done + 1} of ${total}: ${details[done]}`);

  async function drawDigest(): Promise<void> {
    const text = secretBox.value;
    const digest = await sha256(text);
    if (text === secretBox.value) digestBox.value = toHex(digest);
  }

  async function convince(text: string, isHonest: boolean, signal: AbortSignal): Promise<Outcome> {
    const backend = backendBox.value as ProofBackend;
    const { nonce } = await post<{ nonce: string }>('proof/nonce', {});
    const [digest, secret] = [await sha256(text), utf8(text)];
    const claimed = isHonest ? digest : crypto.getRandomValues(new Uint8Array(32));
    const claim = { length: secret.length, digest: toBase64(claimed), backend, nonce };

    const job = { secret, digest, backend, nonce };
    const { proof, milliseconds } = await proveInWorker(job, signal, (milliseconds) => {
      measurements.record('build', { milliseconds });
      progress.show({ done: 1, total: details.length });
    });
    measurements.record('prove', { milliseconds, bytes: proof.length });
    progress.show({ done: 2, total: details.length });

    const checked = await post<Measurement>('proof/verify', { ...claim, proof: toBase64(proof) });
    signal.throwIfAborted();
    measurements.record('verify', checked);
    const size = formatBytes(proof.length);
    return ['good', `The server accepted a proof of ${size}. The secret never left this browser.`];
  }

  async function prove(isHonest: boolean): Promise<Outcome> {
    const text = secretBox.value;
    const { length } = utf8(text);
    if (length === 0 || length > MAX_SECRET_BYTES) {
      return ['bad', `Enter a secret of 1 to ${MAX_SECRET_BYTES} bytes. This one has ${length}.`];
    }
    const outcome = await progress.during(details.length, (signal) => convince(text, isHonest, signal));
    return outcome ?? ['plain', 'The proof was cancelled.'];
  }

  root.append(
    el('p', { className: 'lede' }, INTRODUCTION),
    el(
      'div',
      { className: 'columns' },
      card(
        'Prove that you know it',
        hint('“Claim another hash” sends your proof with a random hash, which the server should refuse.'),
        el('label', {}, 'Secret', secretBox),
        el('label', {}, 'Its SHA-256', digestBox),
        el('label', {}, 'Backend', backendBox),
        el('div', { className: 'actions' }, start, cheat),
        progress.element,
      ),
      measurements.element,
    ),
    status,
    hint(LIMITS),
  );
  await run(async () => ['plain', 'Prove this random secret, or enter your own.']);
}
