import { expect, test } from '@playwright/test';
import { readContactList } from '../../web-demo/shared/contact-list/read.ts';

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
  'vCard 2.1':
    'BEGIN:VCARD\nVERSION:2.1\nNOTE;ENCODING=QUOTED-PRINTABLE:Ask=0A=\nEMAIL:jobs@example.com\nBDAY:soon\n' +
    'EMAIL;PREF;INTERNET:press@example.com\nEND:VCARDBEGIN:VCARD\n' +
    'EMAIL;HOME;ENCODING=QUOTED-PRINTABLE:=73ales=40exam=\nple.com\nEND:VCARD',
  'an indented vCard and a line':
    '  BEGIN:VCARD\n  EMAIL:press@example.com\n  END:VCARD\n  sales@example.com',
  'extra email columns':
    'Name,Email (work),AlternateEmail2,Email notes\nDesk,press@example.com,sales@example.com,jobs@example.com',
  'a line typed under a CSV': 'Name,Notes,Email\nDesk,,press@example.com\nsales@example.com',
  'a name typed under a CSV':
    'Name,Unit,Phone,Email\nDesk,,,press@example.com\n"Shop, main" <sales@example.com>',
  'two addresses typed under a CSV': 'Name,Email\npress@example.com, sales@example.com',
  'two exports':
    'Name,Email,Notes\nDesk,press@example.com,jobs@example.com\n' +
    '\uFEFFCourriel;Remarques;Nom\nsales@example.com;jobs@example.com;Shop',
  'two exports of one width':
    'Name,Email,Notes\nDesk,press@example.com,\nName,Notes,Email\nShop,jobs@example.com,sales@example.com',
  'a vCard and a CSV':
    'BEGIN:VCARD\nEMAIL:press@example.com\nEND:VCARD\nName,Notes,Email\nShop,jobs@example.com,sales@example.com',
  'a note that looks like a list':
    'Name,Email,Notes\nDesk,press@example.com,"Ask\nEmail\njobs@example.com\nBEGIN:VCARD\n"\nShop,sales@example.com,',
  'quotes typed by hand': 'Name,Email\n"Big" desk,press@example.com\n "Shop, main", "sales@example.com"',
  'spaces after the last quote':
    'Email,Notes \npress@example.com,"Ask, jobs@example.com" \nsales@example.com,"Two\nlines"  ',
  'notes beside an unknown heading':
    'Name,Reach at,Notes\nDesk,press@example.com,jobs@example.com\nShop,sales@example.com,',
};

/** Outlook's headings for an address, its type, its display name, a second address and the notes. */
const OUTLOOK = {
  English: 'E-mail Address,E-mail Type,E-mail Display Name,E-mail 2 Address,Notes',
  French:
    "Adresse de messagerie,Type de messagerie,Nom complet de l'adresse de messagerie,Adresse de messagerie 2,Notes",
  German: 'E-Mail-Adresse,E-Mail-Typ,E-Mail: Angezeigter Name,E-Mail 2: Adresse,Notizen',
  Dutch: 'E-mailadres,E-mailtype,Weergavenaam voor e-mail,E-mailadres 2,Notities',
  Spanish:
    'Dirección de correo electrónico,Tipo de correo electrónico,Nombre para mostrar del correo electrónico,' +
    'Dirección de correo electrónico 2,Notas',
};

for (const [language, headings] of Object.entries(OUTLOOK)) {
  test(`reads Outlook's export in ${language}, in UTF-8 or not`, () => {
    const list = [
      `Name,Tel,${headings}`,
      'Desk,,/o=Example/ou=Group (A1)/cn=Recipients/cn=desk,EX,"Desk, press (press@example.com)",,jobs@example.com',
      'Shop,,,SMTP,Shop (old@example.com),sales@example.com,jobs@example.com',
      'Taxi,+1 202 555 0100,,,,,jobs@example.com',
    ].join('\r\n');
    for (const text of [list, Buffer.from(list, 'latin1').toString()]) {
      expect(readContactList(text)).toEqual({ addresses, repeats: 0, phoneOnly: 1, unread: [] });
    }
  });
}

test('a contact with only a phone is counted, and is neither an error nor a header', () => {
  const list =
    'Taxi 202-555-0100\nBEGIN:VCARD\nFN:Taxi\nTEL;CELL:112\nEMAIL:\nEND:VCARD\n' +
    'Name,Phone,Email,Prefers\nRoyal Mail,112,,Email\nDesk,,press@example.com ::: sales@example.com,';
  expect(readContactList(list)).toEqual({ addresses, repeats: 0, phoneOnly: 3, unread: [] });
});

const PROBLEMS = {
  'Exchange entry without an address': 'Name,Email\nDesk,/o=Example/cn=desk',
  'More cells than the header': 'Name,Notes,Email\nDesk,Ask,jobs@example.com,desk@example.com',
  'Address outside the email columns': 'Name,Megjegyzés,Email\nDesk,jobs@example.com,',
  'Stray quote': 'Name,Email\n"Desk, front,desk@example.com',
  'Not saved as UTF-8': 'Name,Email\nCaf\uFFFD,caf\uFFFD@example.com',
  'Damaged EMAIL line': 'BEGIN:VCARD\nEMAIL;TYPE="work:desk@example.com\nEND:VCARD',
};

for (const [reason, list] of Object.entries(PROBLEMS)) {
  test(`reports "${reason}", and reads on`, () => {
    expect(readContactList(`${list}\n${addresses.join('\n')}`)).toMatchObject({
      addresses,
      unread: [{ line: 2, reason }],
    });
  });
}

test('reports a card that was cut off', () => {
  expect(readContactList('BEGIN:VCARD\nEMAIL:press@example.com\nsales@example.com').unread).toMatchObject([
    { line: 1, reason: 'Card without END:VCARD' },
  ]);
});

for (const [form, text] of Object.entries(FORMS)) {
  test(`reads ${form}`, () =>
    expect(readContactList(text)).toEqual({ addresses, repeats: 0, phoneOnly: 0, unread: [] }));
}

test('names each line that it cannot read, and guesses at none', () => {
  const unclear = ['front desk@example.com', 'jobs@example', 'sales@example.com, jobs.example.com'];
  expect(readContactList(['press@example.com', '', 'A name', ...unclear].join('\n'))).toEqual({
    addresses,
    repeats: 0,
    phoneOnly: 0,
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

test('a date is not taken for a phone number', () => {
  expect(readContactList('Exported 2024-01-31\nBorn 31/01/1990').phoneOnly).toBe(0);
});
