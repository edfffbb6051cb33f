/** An issuer's key schedule: the public keys and their periods, as JSON. */
import type { IssuerPublicKey } from '../blind/index.ts';
import { isInForce, MAX_KEYS, readSchedule, unexpired } from '../privacy-pass/rotation.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { about, CommandError } from './errors.ts';
import {
  classesOf,
  type IssuingType,
  isNamed,
  type Scheduled,
  typeOfKey,
  typeOfText,
} from './issuer-keys.ts';
import { scheduleAdvice } from './key-format.ts';
import { columns, fields } from './output.ts';

const FORMAT = 'pqveil-key-schedule';
const VERSION = 1;
const FIELDS = ['notBefore', 'notAfter', 'publicKey'];

const malformed = (message: string) => new PqveilError('malformed', message);

/** Also true of a damaged one, so that its fault is named. */
export const looksLikeSchedule = (text: string) =>
  text.trimStart().startsWith('{') || text.includes(`"${FORMAT}"`);

export function formatSchedule(entries: Scheduled[]): string {
  const keys = entries.map(({ notBefore, notAfter, publicKey }) => ({
    notBefore,
    notAfter,
    publicKey: publicKey.toText(),
  }));
  return `${JSON.stringify({ format: FORMAT, version: VERSION, keys }, null, 2)}\n`;
}

const RFC_3339 = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)(\.\d+)?(Z|[+-]\d\d:\d\d)$/;

/** `Date` alone would guess at other spellings, read some in the local zone, and roll 30 February over. */
function parseTime(name: string, value: unknown): Date | undefined {
  if (value === undefined) return undefined;
  const [, day, time, fraction = '', zone] = (typeof value === 'string' && RFC_3339.exec(value)) || [];
  const date = new Date(`${day}T${time}${fraction}${zone}`);
  const exists = new Date(`${day}T${time}Z`).toJSON()?.startsWith(`${day}T${time}`);
  // An offset can carry a time out of the years that have four digits, and it could not be written back.
  if (exists && RFC_3339.test(date.toJSON())) return date;
  throw malformed(
    `${name} must be a time with its zone, like "2030-01-31T12:00:00Z" or "2030-01-31T13:00:00+01:00".`,
  );
}

async function parseEntry(entry: Record<string, unknown>, index: number): Promise<Scheduled> {
  // A misspelt notAfter would keep a key in force for ever.
  if (typeof entry?.publicKey !== 'string' || Object.keys(entry).some((name) => !FIELDS.includes(name)))
    throw malformed(`Key ${index + 1} must have a publicKey, and no fields but ${FIELDS.join(', ')}.`);
  return {
    publicKey: await (await classesOf(typeOfText(entry.publicKey))).Public.fromText(entry.publicKey),
    notBefore: parseTime(`The notBefore of key ${index + 1}`, entry.notBefore),
    notAfter: parseTime(`The notAfter of key ${index + 1}`, entry.notAfter),
  };
}

function parseJson(text: string) {
  try {
    return Object(JSON.parse(text));
  } catch {
    // The parser's message quotes the text, which may be a secret key given by mistake.
    throw malformed(
      'It is not JSON in UTF-8. Look for comments, stray commas and code fences. A key schedule is made by "pqveil rotate".',
    );
  }
}

export function parseSchedule(path: string, text: string): Promise<Scheduled[]> {
  return about(path, async () => {
    const { format, version, keys } = parseJson(text);
    if (format === FORMAT && typeof version === 'number' && version > VERSION)
      throw new PqveilError('unsupported-version', `The schedule has version ${version}. Upgrade pqveil.`);
    if (format !== FORMAT || version !== VERSION || !Array.isArray(keys))
      throw malformed(
        `It is not a key schedule, with "format": "${FORMAT}", "version": ${VERSION} and "keys". Those are made by "pqveil rotate".`,
      );
    const entries: Scheduled[] = [];
    // One at a time, or a file of bad entries would make an error for each of them.
    for (const entry of keys) entries.push(await parseEntry(entry, entries.length));
    checkServable(entries);
    return entries;
  });
}

/** Throws what an issuer or an origin would. */
function checkServable(entries: Scheduled[]): void {
  const issuerOf = ({ publicKey }: Scheduled) =>
    JSON.stringify([typeOfKey(publicKey), isNamed(publicKey) && [publicKey.name, publicKey.schema]]);
  if (new Set(entries.map(issuerOf)).size > 1)
    throw malformed(
      "Its keys must all have one type, one issuer's name and one schema. Give the others a folder of their own.",
    );
  const live = unexpired(entries);
  if (!isNamed(entries.at(0)?.publicKey))
    readSchedule(live as Scheduled<IssuerPublicKey>[], 'publicKey', ({ publicKey }) => publicKey);
  else if (live.length > MAX_KEYS)
    throw new PqveilError('too-many-keys', `Clients accept at most ${MAX_KEYS} unexpired keys. Retire one.`);
  else if (live.some(({ notBefore, notAfter }) => notBefore && notAfter && notBefore >= notAfter))
    throw malformed('notBefore must come before notAfter.');
}

const SERVED_BY: Record<IssuingType, string> = {
  issuer: `Privacy Pass. Serve them with "pqveil serve", or follow them with type: 'issuer'`,
  credential:
    'credentials. Serve them from your own program, with pqveil/credential/http, or guard a site with "pqveil serve gateway --origin URL"',
  balance: 'balances. Serve them from your own program, with pqveil/credential/http',
};

/** Throws unless the entry's key has this type, whose class is `PublicKey`. */
export function ofType<PublicKey>(type: IssuingType, path: string, entry: Scheduled): Scheduled<PublicKey> {
  const found = typeOfKey(entry.publicKey);
  if (found === type) return entry as Scheduled<PublicKey>;
  throw new CommandError(
    'wrong-kind',
    `This needs ${type} keys, and those of ${path} are for ${SERVED_BY[found]}.`,
  );
}

export const isExpired = (entry: Scheduled) => unexpired([entry]).length === 0;

/** A schedule as a result: its data, and its text. */
export function describeSchedule(entries: Scheduled[]) {
  const keys = entries.map((entry) => ({
    keyId: entry.publicKey.keyId,
    scheme: entry.publicKey.scheme,
    ...(!isNamed(entry.publicKey) && { format: entry.publicKey.format, tracing: entry.publicKey.tracing }),
    status: isExpired(entry) ? 'expired' : isInForce(entry) ? 'active' : 'pending',
    notBefore: entry.notBefore?.toISOString() ?? null,
    notAfter: entry.notAfter?.toISOString() ?? null,
  }));
  const rows = keys.map((key) => Object.values(key).map((value) => String(value ?? '-')));
  const first = entries.at(0)?.publicKey;
  const issuer = isNamed(first) && { keyType: typeOfKey(first), name: first.name, schema: first.schema };
  const heads = [
    'keyId',
    'scheme',
    ...(issuer ? [] : ['format', 'tracing']),
    'status',
    'notBefore',
    'notAfter',
  ];
  const advice = scheduleAdvice(entries).join('\n') || undefined;
  const text = [issuer && fields(issuer), columns([heads, ...rows]), advice].filter(Boolean).join('\n\n');
  return [{ type: 'schedule', ...issuer, keys, advice }, text] as const;
}
