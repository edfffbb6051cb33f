import type { Profile } from 'pqveil/sign';
import type { SigningKeyInfo } from 'pqveil/wallet';
import { fromBase64, toBase64 } from '../bytes.ts';
import { el, hint } from '../dom.ts';
import { clipped, formatBytes, shortId } from '../format.ts';
import { choiceField, keepDraft } from '../forms/fields.ts';
import { outputField } from '../forms/output.ts';
import { actions, button, type Outcome, panel, submitButton, type Wait } from '../forms/panel.ts';
import { saved } from '../forms/saved.ts';
import { textOrFile } from '../forms/text-or-file.ts';
import { openWallet } from '../open-wallet.ts';
import { UNREADABLE_FILE } from './sentences.ts';
import type { Measurements } from './steps.ts';

const PROFILES: Record<Profile, string> = {
  fast: 'Fast',
  balanced: 'Balanced: smaller and slower',
  short: 'Short: smallest and slowest',
};

export interface Signed {
  /** The text, or the file's name. */
  subject: string;
  isFile: boolean;
  keyId: string;
  publicKey: string;
  signature: string;
}

interface Options {
  keyInUse(): Promise<SigningKeyInfo>;
  measurements: Measurements;
  /** A signed file is known only until a reload. */
  onTry(signed: Signed, file: File | undefined): void;
}

const last = saved<Signed>('sign/last');

export function signPanel({ keyInUse, measurements, onTry }: Options) {
  const box = el('textarea', { rows: 3, value: 'I wrote this.', enterKeyHint: 'send' });
  keepDraft('sign/message', box);
  const source = textOrFile('Message', box, 'Or drop a file here, or choose one');
  const profile = choiceField('sign/profile', 'Profile', PROFILES);
  const caption = hint();
  let signedFile: File | undefined;

  function tryIt(): void {
    const signed = last.read();
    if (signed) onTry(signed, signedFile);
  }

  const output = outputField({
    label: 'Your last signature',
    noun: 'signature',
    // The name and the bytes that `pqveil verify` expects.
    fileOf: (text) => [`${last.read()?.isFile ? last.read()?.subject : 'message'}.sig`, fromBase64(text)],
    moreButtons: [button('Put it under Verify', tryIt)],
  });

  /** The signature outlasts an edit, so it always says what it is of. */
  function draw(): void {
    const signed = last.read();
    output.show(signed?.signature);
    if (!signed) return;
    const what = `Key ${shortId(signed.keyId)} made it for the ${signed.isFile ? 'file' : 'text'} `;
    caption.replaceChildren(what, el('q', {}, clipped(signed.subject, 60)));
  }

  async function sign({ signal }: Wait): Promise<Outcome> {
    const message = source.read();
    const { keyId, publicKey } = await keyInUse();
    const start = performance.now();
    const bytes = await (await openWallet()).sign({ keyId, message, profile: profile.read() });
    signal.throwIfAborted();
    measurements.record('sign', { milliseconds: performance.now() - start, bytes: bytes.length });
    const isFile = message instanceof File;
    signedFile = isFile ? message : undefined;
    last.write({
      subject: isFile ? message.name : message,
      isFile,
      keyId,
      publicKey,
      signature: toBase64(bytes),
    });
    return ['good', `Signed ${formatBytes(new Blob([message]).size)} with key ${shortId(keyId)}.`];
  }

  draw();
  last.follow(() => {
    signedFile = undefined;
    draw();
  });
  return panel({
    title: 'Sign',
    controls: [
      hint('A file can be of any size, and never leaves your browser. If you have no key, you get one.'),
      source.element,
      profile.element,
      actions(submitButton('Sign')),
    ],
    results: [output.element, caption],
    submit: sign,
    redraw: draw,
    withdraw: () => measurements.clear('sign'),
    sentences: UNREADABLE_FILE,
    patience: Infinity,
  });
}
