// Checks a signature. It needs neither the wallet nor storage.
import { MessageDigest, VerifyingKey } from 'pqveil/sign';
import { timed } from '../../shared/timed.ts';
import { fromBase64 } from '../bytes.ts';
import { el, hint } from '../dom.ts';
import { formatBytes, shortId } from '../format.ts';
import { ask } from '../forms/dialog.ts';
import { encodedBox, keepDraft } from '../forms/fields.ts';
import { actions, type Outcome, panel, submitButton, type Wait } from '../forms/panel.ts';
import { Problem } from '../forms/problems.ts';
import { textOrFile } from '../forms/text-or-file.ts';
import { currentVisit } from '../visit.ts';
import { notAKey, UNREADABLE_FILE } from './sentences.ts';
import type { Signed } from './sign-panel.ts';
import type { Measurements } from './steps.ts';

/** Far more than any signature. */
const MAX_SIGNATURE_BYTES = 100_000;

/** A file has the signature's bytes, as this page and `pqveil sign` save them, or else its base64. */
async function signatureBytes(source: File | string): Promise<Uint8Array> {
  if (source instanceof File && source.size > MAX_SIGNATURE_BYTES)
    throw new Problem('That file is too large to be a signature. Choose the one that ends in “.sig”.');
  const text = source instanceof File ? await source.text() : source;
  if (text.trim() === '') throw new Problem('Paste a signature, or choose its file.');
  try {
    return fromBase64(text);
  } catch (cause) {
    if (source instanceof File) return new Uint8Array(await source.arrayBuffer());
    throw new Problem('The signature is not base64. Paste all of it, and nothing else.', { cause });
  }
}

export function verifyPanel(measurements: Measurements) {
  const messageBox = el('textarea', { rows: 3, enterKeyHint: 'send' });
  const [keyBox, signatureBox] = [encodedBox(2), encodedBox(3)];
  const setMessage = keepDraft('sign/verify/message', messageBox);
  // A secret key may be pasted here by mistake, so this draft goes with the tab.
  const setKey = keepDraft('sign/verify/key', keyBox, 'tab');
  const setSignature = keepDraft('sign/verify/signature', signatureBox);
  const message = textOrFile('Signed message', messageBox, 'Or the signed file');
  const signature = textOrFile('Signature', signatureBox, 'Or the signature’s file');
  const start = submitButton('Verify');

  async function verify({ signal }: Wait): Promise<Outcome> {
    if (keyBox.value.trim() === '') throw new Problem('Paste the signer’s public key.');
    const key = await VerifyingKey.fromText(keyBox.value.trim());
    const bytes = await signatureBytes(signature.read());
    const began = performance.now();
    const digest = await MessageDigest.from(message.read());
    signal.throwIfAborted();
    measurements.record('read', { milliseconds: performance.now() - began, bytes: digest.byteLength });
    const [isValid, milliseconds] = timed(() => key.verify({ signature: bytes, message: digest }));
    measurements.record('verify', { milliseconds });
    return isValid
      ? ['good', `Valid: key ${shortId(key.keyId)} signed these ${formatBytes(digest.byteLength)}.`]
      : ['bad', 'Not valid: this is not that key’s signature on this message.'];
  }

  const view = panel({
    title: 'Verify',
    controls: [
      hint('Change one character of the message, and the check fails.'),
      message.element,
      el('label', {}, 'Signer’s public key', keyBox),
      signature.element,
      actions(start),
    ],
    submit: verify,
    withdraw: () => measurements.clear('read', 'verify'),
    sentences: { ...notAKey('public'), ...UNREADABLE_FILE },
    patience: Infinity,
  });

  const entries = () => [
    messageBox.value,
    keyBox.value,
    signatureBox.value,
    message.read(),
    signature.read(),
  ];
  /** What `fill` last put in the form, which it replaces without a question. */
  let filled: (File | string | undefined)[] = [];

  /** Asks before anything that the visitor typed or chose is replaced. */
  async function mayReplace(incoming: (File | string | undefined)[]): Promise<boolean> {
    const replaceable = ['', ...filled, ...incoming];
    if (entries().every((entry) => replaceable.includes(entry))) return true;
    const terms = [
      el(
        'p',
        {},
        'Your last signature, with its message and key, takes the place of what you entered there.',
      ),
    ];
    return ask({
      title: 'Replace what is under Verify?',
      terms,
      no: 'Keep it',
      yes: 'Replace it',
      signal: currentVisit(),
    });
  }

  return {
    element: view.element,
    async fill(signed: Signed, file: File | undefined): Promise<void> {
      // A file leaves the typed message as it is.
      const kept = signed.isFile ? messageBox.value : signed.subject;
      if (!(await mayReplace([kept, file, signed.publicKey, signed.signature]))) return;
      if (!signed.isFile) setMessage(signed.subject);
      setKey(signed.publicKey);
      setSignature(signed.signature);
      message.use(file);
      signature.use(undefined);
      filled = [signed.subject, file, signed.publicKey, signed.signature];
      if (signed.isFile && !file) view.announce(['plain', `Choose “${signed.subject}” as the signed file.`]);
      start.focus();
    },
  };
}
