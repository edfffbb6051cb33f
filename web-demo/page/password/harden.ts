// Turns a password into key material, with the help of a server that never learns either.
import type { OprfPublicKey } from 'pqveil/oprf';
import { accountName, MAX_ACCOUNT_LENGTH, PASSWORD_CONTEXT, TRIES_PER_MINUTE } from '../../shared/oprf.ts';
import { el } from '../dom.ts';
import { textField } from '../forms/fields.ts';
import { Problem } from '../forms/problems.ts';
import { evaluate, oprfSentences } from '../oprf/server.ts';

export const RATE = `The server answers ${TRIES_PER_MINUTE} tries a minute for each account.`;

export const passwordSentences = (otherKey: string) =>
  oprfSentences({ limit: `Too many tries. ${RATE}`, otherKey });

export interface Login {
  account: string;
  password: string;
}

/** It keeps no draft: a password is never stored. */
export const passwordBox = () => el('input', { type: 'password', autocomplete: 'off' });

export function loginFields(name: string) {
  const account = textField({ name, label: 'Account', noun: 'account', initial: 'demo' });
  Object.assign(account.box, { autocapitalize: 'none', spellcheck: false });
  const password = passwordBox();
  return {
    account,
    password,
    elements: [account.element, el('label', {}, 'Password', password)],
    read(): Login {
      const name = accountName(account.box.value);
      if (!name) throw new Problem(`Enter an account of 1 to ${MAX_ACCOUNT_LENGTH} characters.`);
      if (password.value === '') throw new Problem('Enter a password.');
      return { account: name, password: password.value };
    },
  };
}

export const queryFor = ({ account }: Login) => `?${new URLSearchParams({ account })}`;

export async function harden(login: Login, publicKey: OprfPublicKey, signal: AbortSignal) {
  // Keyboards differ in how they compose an accented letter.
  const inputs = [login.password.normalize('NFC')];
  const url = `/api/password/oprf${queryFor(login)}`;
  const [output] = await evaluate({ url, publicKey, inputs, context: PASSWORD_CONTEXT, signal });
  return output as Uint8Array<ArrayBuffer>;
}
