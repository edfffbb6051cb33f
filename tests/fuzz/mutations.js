// Each mutator takes a Random, a valid sample and the target's other samples, and gives an altered copy.

export const join = (...parts) => new Uint8Array(Buffer.concat(parts.map((part) => Buffer.from(part))));

/** Mostly one edit, since a second seldom gets past the check that the first has failed. */
const stacked = (edits) => (random, sample, samples) => {
  let value = sample;
  do value = random.pick(edits)(random, value, random.pick(samples));
  while (random.oneIn(3));
  return value;
};

/** Headers, counts and padding sit at the ends. */
function place(random, { length }) {
  const near = random.below(Math.min(length, random.pick([8, 16, 128])));
  return random.pick([
    near,
    near,
    Math.max(0, length - 1 - near),
    random.below(length),
    random.below(length),
  ]);
}

const span = (random) => 1 + random.below(random.pick([2, 8, 64, 1024]));
const splice = (bytes, at, removed, added = []) =>
  join(bytes.subarray(0, at), added, bytes.subarray(at + removed));

const EDGES = [0, 1, 2, 3, 63, 64, 127, 128, 242, 243, 255, 256, 2 ** 14, 65_535, 65_536, 65_537];
const WIDE_EDGES = [2 ** 21, 2 ** 24 + 1, 2 ** 27, 2 ** 30, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 4, 2 ** 32 - 1];

/** Takes a field for an integer, and writes one that is just off, is the length of the rest, or overflows. */
function editLength(random, bytes) {
  const [at, size, order] = [place(random, bytes), random.pick([1, 2, 4, 4]), random.pick(['LE', 'BE'])];
  if (at + size > bytes.length) return bytes;
  const copy = Buffer.from(bytes);
  const old = copy[`readUInt${order}`](at, size);
  const nearby = [old - 1, old + 1, 2 * old, bytes.length - at - size];
  const value = random.pick(random.pick([EDGES, WIDE_EDGES, nearby]));
  copy[`writeUInt${order}`]((value >>> 0) % 256 ** size, at, size);
  return copy;
}

function overwrite(random, bytes, make) {
  const at = place(random, bytes);
  const added = make(Math.min(span(random), bytes.length - at), at);
  return splice(bytes, at, added.length, added);
}

const editAnything = stacked([
  editLength,
  editLength,
  (random, bytes) => overwrite(random, bytes, (_, at) => [bytes[at] ^ (1 << random.below(8))]),
  (random, bytes) => overwrite(random, bytes, random.bytes),
  (random, bytes) => overwrite(random, bytes, (length) => Buffer.alloc(length, random.pick([0, 255]))),
  (random, bytes, other) => overwrite(random, bytes, (length, at) => other.subarray(at, at + length)),
  // Another version, kind or scheme, most often a neighbour.
  (random, bytes) => {
    const at = random.below(3);
    return splice(bytes, at, 1, [random.oneIn(3) ? random.below(128) : bytes[at] + random.below(7) - 3]);
  },
  (random, bytes) => bytes.subarray(0, place(random, bytes)),
  (random, bytes) => splice(bytes, place(random, bytes), span(random)),
  (random, bytes) =>
    splice(bytes, random.oneIn(2) ? bytes.length : place(random, bytes), 0, random.bytes(span(random))),
  (random, bytes) => {
    const at = place(random, bytes);
    return splice(bytes, at, 0, bytes.subarray(at, at + span(random)));
  },
  (random, bytes, other) =>
    join(bytes.subarray(0, place(random, bytes)), other.subarray(place(random, other))),
]);

/** Most encodings have a fixed length, so only an edit that keeps it and the header reaches their contents. */
function editContents(random, bytes) {
  const at = 3 + random.below(bytes.length - 3);
  const length = Math.max(0, Math.min(span(random), bytes.length - at));
  const fill = random.pick([0, 255, bytes[at] ^ (1 << random.below(8))]);
  return splice(bytes, at, length, random.oneIn(4) ? random.bytes(length) : Buffer.alloc(length, fill));
}

export const mutateBytes = (random, ...samples) =>
  (random.oneIn(3) ? editContents : editAnything)(random, ...samples);

const CHARACTERS = [
  ...'\0\t\n\r "\'\\#:;,=@<>()[]{}|.-_/+%*',
  ...'\x7f\x85\xa0éİß\u0301\u200b\u2028\u202e\u2060\ufeff\ufffd\ufdfa１٣😀',
  ...['\r\n', '\ud800', '\udc00', '__proto__', 'constructor'],
];
const NUMERALS = [
  ...EDGES,
  ...WIDE_EDGES,
  2 ** 32,
  2 ** 53,
  -1,
  0.5,
  '007',
  '1e999',
  '0x10',
  '9'.repeat(400),
];

function replaceMatch(random, text, pattern, replace) {
  const match = random.pick([...text.matchAll(pattern)]);
  return match
    ? text.slice(0, match.index) + replace(match[0]) + text.slice(match.index + match[0].length)
    : text;
}

function spliceText(random, text, removed, added) {
  const at = place(random, text);
  return text.slice(0, at) + added + text.slice(at + removed);
}

const WORD = /[\w-]+/g;
const LINE = /.*\n|.+/g;

/** `words` are the format's own, beside those in its samples. */
export const textMutator = (words = CHARACTERS) =>
  stacked([
    (random, text) => spliceText(random, text, random.below(2), random.pick(CHARACTERS)),
    (random, text) => spliceText(random, text, random.below(2), random.pick(words)),
    (random, text) =>
      spliceText(random, text, 0, random.pick(random.pick([words, CHARACTERS])).repeat(span(random))),
    (random, text) => spliceText(random, text, span(random), ''),
    (random, text) => text.slice(0, place(random, text)),
    (random, text, other) => text.slice(0, place(random, text)) + other.slice(place(random, other)),
    (random, text) => replaceMatch(random, text, /\d+/g, () => random.pick(NUMERALS)),
    (random, text) => replaceMatch(random, text, /\d+/g, (old) => Number(old) + random.below(5) - 2),
    (random, text, other) => replaceMatch(random, text, WORD, () => random.pick(other.match(WORD) ?? [''])),
    (random, text) => replaceMatch(random, text, WORD, (word) => word.toUpperCase()),
    (random, text) =>
      replaceMatch(random, text, /[^\w-]/g, (old) => random.pick(['', old + random.pick(words)])),
    (random, text) => replaceMatch(random, text, LINE, (line) => line.repeat(random.below(3))),
    (random, text) =>
      random.oneIn(4) ? Buffer.from(text, 'utf16le').toString() : text.replaceAll('\n', '\r'),
  ]);

export const mutateText = textMutator();

/** Keeps to the characters that can be in a header. */
export const headerMutator =
  (mutate) =>
  (...given) =>
    Buffer.from(mutate(...given))
      .toString('latin1')
      .replace(/[\0\r\n]/g, ' ');

/** Some of these throw when they are made a string or a number. */
const JSON_VALUES = [
  ...[
    'null',
    'true',
    '0',
    '-1',
    '2',
    '0.5',
    '1e999',
    '9007199254740993',
    '""',
    '"="',
    '"\\ud800"',
    '[]',
    '{}',
  ],
  ...[
    '[null]',
    '[[]]',
    '{"length":1e9}',
    '{"__proto__":{"version":1}}',
    '{"toString":0}',
    '[{"toString":0}]',
  ],
  '['.repeat(10_000) + ']'.repeat(10_000),
];
const HOLE = 'a hole to fill';

const fieldsIn = (parent) =>
  Object.entries(parent).flatMap(([name, value]) => [
    { parent, name, value },
    ...(Object(value) === value ? fieldsIn(value) : []),
  ]);

const mutateBase64 = (random, text) => {
  const bytes = Buffer.from(text, 'base64url');
  return Buffer.from(mutateBytes(random, bytes, [bytes])).toString('base64url');
};

/** Changes one field and keeps the syntax, except now and then. */
export function mutateJson(random, text, samples) {
  if (random.oneIn(8)) return mutateText(random, text, samples);
  const root = { document: JSON.parse(text) };
  const fields = fieldsIn(root);
  const { parent, name, value } = random.pick(fields);
  const string = typeof value === 'string' ? value : JSON.stringify(value);
  parent[name] = random.pick([
    () => HOLE,
    () => HOLE,
    () => HOLE,
    () => undefined,
    () => structuredClone(random.pick(fields).value),
    () => Array(random.pick([1, 2, 5, 257])).fill(Array.isArray(value) ? value[0] : value),
    () => mutateText(random, string, [string]),
    () => mutateBase64(random, string),
  ])();
  return (JSON.stringify(root.document) ?? '').replace(`"${HOLE}"`, () => random.pick(JSON_VALUES));
}
