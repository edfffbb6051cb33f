import { isValidText, MAX_TEXT_LENGTH } from '../../shared/wallet.js';
import { el } from '../dom.js';

/** A box for a note or a name. `read()` throws for what the server would refuse, before anything is spent. */
export function textField(label: string, noun: string, value: string) {
  const input = el('input', { value, maxLength: MAX_TEXT_LENGTH, autocomplete: 'off' });
  return {
    input,
    element: el('label', {}, label, input),
    read(): string {
      if (isValidText(input.value)) return input.value;
      throw new Error(`Write a ${noun} of 1 to ${MAX_TEXT_LENGTH} characters.`);
    },
  };
}
