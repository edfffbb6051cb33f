// Something that the page made for the visitor to take away, such as a key or a signature.
import { el } from '../dom.ts';
import { encodedBox } from './fields.ts';
import { actions, button, type Outcome, panel } from './panel.ts';
import { copyFrom, saveFile } from './transfer.ts';

interface OutputOptions {
  label: string;
  noun: string;
  /** The file that "Save" makes of the text. */
  fileOf(text: string): [name: string, content: BlobPart];
  moreButtons?: HTMLElement[];
}

/** A form of its own, so it goes in a panel's `results`. It is hidden while it has no text. */
export function outputField({ label, noun, fileOf, moreButtons = [] }: OutputOptions) {
  const box = Object.assign(encodedBox(3), { readOnly: true });

  async function save(): Promise<Outcome> {
    const [name, content] = fileOf(box.value);
    saveFile(name, content);
    return ['plain', `The ${noun} is among your downloads, as ${name}.`];
  }

  const copy = el('button', { ariaLabel: `Copy the ${noun}` }, 'Copy');
  const download = Object.assign(
    button('Save', () => view.run(save)),
    { ariaLabel: `Save the ${noun}` },
  );
  const view = panel({
    controls: [el('label', {}, label, box), actions(copy, download, ...moreButtons)],
    submit: () => copyFrom(box, noun),
  });
  view.element.hidden = true;

  return {
    element: view.element,
    show(text = ''): void {
      if (text !== box.value) view.clearStatus();
      box.value = text;
      view.element.hidden = text === '';
    },
  };
}
