// The demo's contact lists. Any text is a list, whose unclear lines are reported.
import assert from 'node:assert/strict';
import { readContactList } from '../../web-demo/shared/contact-list/read.ts';
import { textMutator } from '../fuzz/mutations.js';

const LISTS = [
  'To: Help desk <Support@example.com>, "Sales, north" <sales@example.com>\nmailto:a@example.com; b@example.com (work)',
  'sep=;\nName;E-mail 1 - Value;Notes\n"Desk; front";desk@example.com;"two\nlines, ""quoted"""\nPress;press@example.com;\n',
  'BEGIN:VCARD\r\nFN:Billing\r\nitem1.EMAIL;TYPE="work:x":bill\r\n ing@example.com\r\nEND:VCARD\r\n',
];

function check(list) {
  const { addresses, unread } = readContactList(list);
  const lines = list.split(/\r\n|[\r\n\u2028\u2029]/).length;
  for (const { line } of unread) assert(line >= 1 && line <= lines, `It names line ${line} of ${lines}.`);
  // The OPRF compares bytes, so an address must have one spelling.
  for (const address of addresses) assert.deepEqual(readContactList(`<${address}>`).addresses, [address]);
  return addresses.length > 0;
}

export const targets = [
  {
    name: 'contact list',
    cases: 200,
    prepare: () => ({
      samples: LISTS,
      mutate: textMutator([
        'mailto:',
        '@example.com',
        '""',
        ':::',
        '\n ',
        '\nEMAIL:',
        '\nBEGIN:VCARD\n',
        ',email',
      ]),
      check,
    }),
  },
];
