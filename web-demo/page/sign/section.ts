// Signs and verifies a message or a file, all in the browser.
import { MessageDigest, type Profile, SigningKey, VerifyingKey } from 'pqveil/sign';
import { timed } from '../../shared/timed.js';
import { fromBase64, toBase64 } from '../bytes.js';
import { copyField } from '../copy-field.js';
import { card, el, hint } from '../dom.js';
import { formatBytes, shortId } from '../format.js';
import { measurementsCard } from '../measurements.js';
import { type Outcome, taskRunner } from '../tasks.js';
import { messageView } from './message-view.js';

const INTRODUCTION =
  'Sign a message or a file with a secret key. Anyone who has the public key can check it. ' +
  'Change one character afterwards, and the check fails.';

const LIMITS =
  'Forgery is meant to be hard even for a quantum computer, if the alternating-moduli function is ' +
  'one-way, a young assumption. The page stores no key: copy yours to keep it.';

const STEPS = {
  read: { name: 'Read', detail: 'Your browser hashes the message' },
  sign: { name: 'Sign', detail: 'The secret key makes a signature' },
  verify: { name: 'Verify', detail: 'The public key checks it' },
};

const PROFILES: Record<Profile, string> = {
  fast: 'Fast',
  balanced: 'Balanced: smaller and slower',
  short: 'Short: smallest and slowest',
};

export async function mount(root: HTMLElement): Promise<void> {
  const { status, run } = taskRunner(root, async () => {});
  const measurements = measurementsCard(STEPS);
  let edits = 0;
  root.oninput = noteEdit;

  const message = messageView(noteEdit);
  const secretKey = copyField('Secret key', 3, run);
  const publicKey = copyField('Public key', 3, run);
  const signature = copyField('Signature', 4, run);
  const options = Object.entries(PROFILES).map(([value, text]) => el('option', { value }, text));
  const profile = el('select', {}, ...options);

  /** A verdict must not outlive the input that it was about. */
  function noteEdit(): void {
    edits++;
    status.replaceChildren();
  }

  async function generate(): Promise<Outcome> {
    const key = await SigningKey.generate();
    secretKey.box.value = key.toText();
    publicKey.box.value = key.publicKey.toText();
    signature.box.value = '';
    key.dispose();
    return ['plain', `Key ${shortId(key.publicKey.keyId)} is new. Use it, or paste your own.`];
  }

  async function read(): Promise<MessageDigest> {
    const start = performance.now();
    const editsBefore = edits;
    const digest = await MessageDigest.from(message.source());
    if (edits !== editsBefore) throw new Error('The input changed while the file was read. Try again.');
    measurements.record('read', { milliseconds: performance.now() - start, bytes: digest.byteLength });
    return digest;
  }

  async function sign(): Promise<Outcome> {
    const key = await SigningKey.fromText(secretKey.box.value.trim());
    try {
      const digest = await read();
      const [bytes, milliseconds] = timed(() =>
        key.sign({ message: digest, profile: profile.value as Profile }),
      );
      measurements.record('sign', { milliseconds, bytes: bytes.length });
      publicKey.box.value = key.publicKey.toText();
      signature.box.value = toBase64(bytes);
      return ['good', `Signed ${formatBytes(digest.byteLength)} with key ${shortId(key.publicKey.keyId)}.`];
    } finally {
      key.dispose();
    }
  }

  async function verify(): Promise<Outcome> {
    const bytes = parseSignature(signature.box.value);
    const key = await VerifyingKey.fromText(publicKey.box.value.trim());
    const digest = await read();
    const [isValid, milliseconds] = timed(() => key.verify({ signature: bytes, message: digest }));
    measurements.record('verify', { milliseconds });
    return isValid
      ? ['good', `Valid: key ${shortId(key.keyId)} signed these ${formatBytes(digest.byteLength)}.`]
      : ['bad', 'Not valid: this is not that key’s signature on this message.'];
  }

  const button = (text: string, task: () => Promise<Outcome>, className = 'primary') =>
    el('button', { className, onclick: () => run(task) }, text);

  const greeting = await generate();
  root.append(
    el('p', { className: 'lede' }, INTRODUCTION),
    el(
      'div',
      { className: 'columns' },
      message.element,
      measurements.element,
      card(
        'Sign',
        secretKey.element,
        button('Make a new key', generate, ''),
        el('label', {}, 'Profile', profile),
        button('Sign', sign),
      ),
      card('Verify', publicKey.element, signature.element, button('Verify', verify)),
    ),
    status,
    hint(LIMITS),
  );
  await run(async () => greeting);
}

function parseSignature(text: string): Uint8Array {
  if (text.trim() === '') throw new Error('Sign something first, or paste a signature.');
  try {
    return fromBase64(text);
  } catch (cause) {
    throw new Error('The signature is not base64. Paste all of it, and nothing else.', { cause });
  }
}
