// What the fixtures were made with, beside the example card. None of it may change.

export const CONTEXT = 'a stored context';
/** Both of its bytes count. */
export const STORED_COUNTER = 258;

/** Both schemes, and both layouts. */
export const STORED_CARDS = [
  { name: 'credential-uov-fast', scheme: 'uov-fast' },
  {
    name: 'credential-uov-balanced-wide',
    scheme: 'uov-balanced',
    moreSchema: { address: { string: 60 } },
    moreAttributes: { address: '12 rue de la République, 25000 Besançon' },
  },
];

/** The label and the checksum of a key's text, with some of what lies between them. */
export function endsOf(publicKey) {
  const text = publicKey.toText();
  return `${text.slice(0, 80)}…${text.slice(-20)}`;
}
