// The visitor's signing keys. The wallet holds them, so they survive a reload and go into its backup.
import type { SigningKeyInfo } from 'pqveil/wallet';
import { el, hint, warning } from '../dom.ts';
import { shortId } from '../format.ts';
import { ask } from '../forms/dialog.ts';
import { encodedBox } from '../forms/fields.ts';
import { outputField } from '../forms/output.ts';
import { actions, button, type Outcome, panel, type Wait } from '../forms/panel.ts';
import { Problem, sentenceFor } from '../forms/problems.ts';
import { saved } from '../forms/saved.ts';
import { openWallet } from '../open-wallet.ts';
import { notAKey } from './sentences.ts';

/** Other screens may keep keys in the wallet too, and this one must not offer to delete them. */
const LABEL = 'Signatures';

const chosenId = saved<string>('sign/key');

/** `onSwitch` hears when another key becomes the one in use. */
export function keysPanel(onSwitch: () => void) {
  let keys: SigningKeyInfo[] = [];
  const current = () => keys.find(({ keyId }) => keyId === chosenId.read()) ?? keys.at(-1);
  const list = el('select', { oninput: () => void use(list.value) });
  const chooser = el('label', {}, 'Key in use', list);
  const remove = button('Delete this key', () => view.run(deleteKey));
  const trouble = warning();
  const publicKey = outputField({
    label: 'Your public key',
    noun: 'public key',
    fileOf: (text) => [`${shortId(current()?.keyId ?? '')}.pub`, `${text}\n`],
  });

  async function draw(): Promise<void> {
    try {
      keys = (await (await openWallet()).signingKeys()).filter(({ label }) => label === LABEL);
      trouble.show('');
    } catch (error) {
      trouble.show(`Your keys cannot be read. ${sentenceFor(error)}`);
    }
    list.replaceChildren(
      ...keys.map(({ keyId, scheme }) => new Option(`${shortId(keyId)} (${scheme})`, keyId)),
    );
    list.value = current()?.keyId ?? '';
    chooser.hidden = remove.hidden = keys.length === 0;
    publicKey.show(current()?.publicKey);
  }

  async function use(keyId: string | undefined): Promise<void> {
    chosenId.write(keyId);
    onSwitch();
    await draw();
  }

  const store = async (key?: string) => (await openWallet()).addSigningKey({ label: LABEL, key });

  async function add(key?: string): Promise<Outcome> {
    const { keyId } = await store(key);
    await use(keyId);
    return ['good', `Key ${shortId(keyId)} is in your wallet, and in use.`];
  }

  async function deleteKey({ signal, forVisitor }: Wait): Promise<Outcome> {
    const keyId = current()?.keyId ?? '';
    const terms = [el('p', {}, 'Only a backup of your wallet can bring it back. Its signatures stay valid.')];
    const question = {
      title: `Delete key ${shortId(keyId)}?`,
      terms,
      no: 'Keep it',
      yes: 'Delete it',
      signal,
    };
    if (!(await forVisitor(ask(question)))) return ['plain', 'Nothing has changed.'];
    await (await openWallet()).deleteSigningKey({ keyId });
    await use(undefined);
    make.focus();
    return ['plain', `Key ${shortId(keyId)} is deleted.`];
  }

  // This box keeps no draft, since only the wallet stores secret keys.
  const secretKey = encodedBox(3);
  const importing = panel({
    controls: [el('label', {}, 'Secret key', secretKey), actions(el('button', {}, 'Add it to my wallet'))],
    sentences: notAKey('secret'),
    async submit() {
      if (secretKey.value.trim() === '') throw new Problem('Paste a secret key first.');
      const outcome = await add(secretKey.value.trim());
      secretKey.value = '';
      view.clearStatus();
      return outcome;
    },
  });

  const make = el('button', {}, 'Make a new key');
  const view = panel({
    title: 'Your keys',
    controls: [
      hint('Your wallet keeps the secret keys, and its backup has them too. Give the public key to anyone.'),
      chooser,
      actions(make, remove),
    ],
    results: [
      trouble.element,
      publicKey.element,
      el('details', {}, el('summary', {}, 'Use a key that you already have'), importing.element),
    ],
    submit: () => add(),
    redraw: importing.clearStatus,
  });

  return {
    element: view.element,
    draw,
    /** A visitor who has no key gets one. */
    async keyInUse(): Promise<SigningKeyInfo> {
      await draw();
      return current() ?? store().finally(draw);
    },
  };
}
