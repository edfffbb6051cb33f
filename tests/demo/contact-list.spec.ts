import { expect, test } from '@playwright/test';
import { readContactList } from '../../web-demo/shared/contact-list/read.js';

const addresses = ['press@example.com', 'sales@example.com'];

const FORMS = {
  'a mark, CRLF, blank lines, case and spaces':
    '\uFEFF Press@Example.COM \r\n\r\nsales@example.com\u00A0\r\n',
  'commas and semicolons': 'press@example.com, ;sales@example.com;',
  'spaces and links': 'mailto:press@example.com \u200Bsales@example.com.',
  names: 'To: "Desk, @press" <press@example.com>; Shop, main <sales@example.com> (work)',
  'CSV with notes':
    'Name,Notes,E-mail 1 - Label,E-mail 1 - Value\n' +
    '"Desk, press","Ask ""jobs"",\njobs@example.com",Work,press@example.com ::: sales@example.com\n,,,\n',
  'CSV with semicolons': 'sep=;\nName;E-mail Address;Email 2\nDesk;press@example.com;sales@example.com',
  'one column': 'email\npress@example.com,sales@example.com',
  vCard:
    'BEGIN:VCARD\r\nFN:Desk\r\nNOTE:jobs@example.com\r\nitem1.EMAIL;TYPE="work,pref":press@exam\r\n ple.com\r\n' +
    'END:VCARD\r\nbegin:vcard\r\nemail:sales@example.com\r\nend:vcard',
};

for (const [form, text] of Object.entries(FORMS)) {
  test(`reads ${form}`, () => expect(readContactList(text)).toEqual({ addresses, repeats: 0, unread: [] }));
}

test('names each line that it cannot read, and guesses at none', () => {
  const unclear = ['front desk@example.com', 'jobs@example', 'sales@example.com, jobs.example.com'];
  expect(readContactList(['press@example.com', '', 'A name', ...unclear].join('\n'))).toEqual({
    addresses,
    repeats: 0,
    unread: [
      { line: 3, text: 'A name', reason: 'No address' },
      ...unclear.map((text, index) => ({ line: 4 + index, text, reason: 'Unclear address' })),
    ],
  });
});

test('names the rows and cards that have no address', () => {
  expect(readContactList('Name,Email\n"Two\nlines",press@example.com\nShop,').unread).toEqual([
    { line: 4, text: 'Shop,', reason: 'No address' },
  ]);
  expect(readContactList('\nBEGIN:VCARD\nFN:Shop\nEND:VCARD').unread).toEqual([
    { line: 2, text: 'FN:Shop', reason: 'No address' },
  ]);
});
