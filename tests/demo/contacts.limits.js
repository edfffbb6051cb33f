// The demo's contact lists, in shapes that are hard on a regular expression. The page takes a file of up to 5 MB.
import { text } from '../limits/sizes.js';
import { allowTypeScript } from '../support/typescript.js';

const CARD = 'BEGIN:VCARD\nEMAIL';

const SHAPES = {
  addresses: (size) => text(size, 'Desk <desk@example.com>\n'),
  'one long address': (size) => text(size, 'a.', 'a@'),
  quotes: (size) => text(size, '"  '),
  brackets: (size) => text(size, 'a.bc(@)'),
  accents: (size) => text(size, '\u0301\u0316', 'a@a'),
  'lines about mail': (size) => text(size, 'mail,"\n'),
  'many columns and rows': (size) => `${text(size / 2, 'email,')}\n${text(size / 2, 'a@b.cd\n')}`,
  'an open quote in a table': (size) => text(size, '""a', 'name,email\n"'),
  // In whole repeats, since a cut could leave the last quote closed and the list one cheap row.
  'quotes that never close': (size) => 'name,email\na",b,"c\n'.repeat(size / 19),
  'many exports': (size) => text(size, 'name,email\nDesk,a@b.cd\nname;email\nDesk;a@b.cd\n'),
  'a note of many lines': (size) => `${text(size, 'a\n', 'email,notes\na@b.cd,"')}"`,
  "a card's parameters": (size) => text(size, ';a', CARD),
  "a card's folded line": (size) => text(size, '\n a', `${CARD}:`),
};

export const inputs = Object.entries(SHAPES).map(([shape, write]) => ({
  name: `contact list, ${shape}`,
  usual: 15_000,
  largest: 5e6,
  async prepare(size) {
    await allowTypeScript();
    const { readContactList } = await import('../../web-demo/shared/contact-list/read.ts');
    const list = write(size);
    return () => readContactList(list);
  },
}));
