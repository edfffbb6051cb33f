/** An issuer's key schedule: the public keys and their periods, as JSON. */
import { IssuerPublicKey } from '../blind/index.ts';
import { isInForce, readSchedule, type ScheduledPublicKey, unexpired } from '../privacy-pass/rotation.ts';
import { PqveilError } from '../runtime/error.ts';
import { about } from './errors.ts';
import { scheduleAdvice } from './key-format.ts';
import { columns } from './output.ts';

const FORMAT = 'pqveil-key-schedule';
const VERSION = 1;
const FIELDS = ['notBefore', 'notAfter', 'publicKey'];

const malformed = (message: string) => new PqveilError('malformed', message);

export function formatSchedule(entries: ScheduledPublicKey[]): string {
  const keys = entries.map(({ notBefore, notAfter, publicKey }) => ({
    notBefore,
    notAfter,
    publicKey: publicKey.toText(),
  }));
  return `${JSON.stringify({ format: FORMAT, version: VERSION, keys }, null, 2)}\n`;
}

/** `Date` alone would guess at other spellings, read some in the local zone, and roll 30 February over. */
function parseTime(name: string, value: unknown): Date | undefined {
  if (value === undefined) return undefined;
  const date = new Date(typeof value === 'string' ? value : Number.NaN);
  const exact = date.toJSON();
  if (exact && (value === exact || value === exact.replace('.000', ''))) return date;
  throw malformed(`${name} must be a time in UTC, like "2030-01-31T12:00:00Z".`);
}

async function parseEntry(entry: Record<string, unknown>, index: number): Promise<ScheduledPublicKey> {
  // A misspelt notAfter would keep a key in force for ever.
  if (typeof entry?.publicKey !== 'string' || Object.keys(entry).some((name) => !FIELDS.includes(name)))
    throw malformed(`Key ${index + 1} must have a publicKey, and no fields but ${FIELDS.join(', ')}.`);
  return {
    publicKey: await IssuerPublicKey.fromText(entry.publicKey),
    notBefore: parseTime(`The notBefore of key ${index + 1}`, entry.notBefore),
    notAfter: parseTime(`The notAfter of key ${index + 1}`, entry.notAfter),
  };
}

function parseJson(text: string) {
  try {
    return Object(JSON.parse(text));
  } catch {
    // The parser's message quotes the text, which may be a secret key given by mistake.
    throw malformed('It is not JSON in UTF-8. A key schedule is made by "pqveil rotate".');
  }
}

export function parseSchedule(path: string, text: string): Promise<ScheduledPublicKey[]> {
  return about(path, async () => {
    const { format, version, keys } = parseJson(text);
    if (format === FORMAT && typeof version === 'number' && version > VERSION)
      throw new PqveilError('unsupported-version', `The schedule has version ${version}. Upgrade pqveil.`);
    if (format !== FORMAT || version !== VERSION || !Array.isArray(keys))
      throw malformed('It is not a key schedule. Those are made by "pqveil rotate".');
    const entries: ScheduledPublicKey[] = [];
    // One at a time, or a file of bad entries would make an error for each of them.
    for (const entry of keys) entries.push(await parseEntry(entry, entries.length));
    checkServable(entries);
    return entries;
  });
}

/** Throws what an issuer or an origin would. */
function checkServable(entries: ScheduledPublicKey[]): void {
  readSchedule(unexpired(entries), 'publicKey', ({ publicKey }) => publicKey);
}

export const isExpired = (entry: ScheduledPublicKey) => unexpired([entry]).length === 0;

/** A schedule as a result: its data, and its text. */
export function describeSchedule(entries: ScheduledPublicKey[]) {
  const keys = entries.map((entry) => ({
    keyId: entry.publicKey.keyId,
    scheme: entry.publicKey.scheme,
    format: entry.publicKey.format,
    tracing: entry.publicKey.tracing,
    status: isExpired(entry) ? 'expired' : isInForce(entry) ? 'active' : 'pending',
    notBefore: entry.notBefore?.toISOString() ?? null,
    notAfter: entry.notAfter?.toISOString() ?? null,
  }));
  const rows = keys.map((key) => Object.values(key).map((value) => String(value ?? '-')));
  const table = columns([
    ['keyId', 'scheme', 'format', 'tracing', 'status', 'notBefore', 'notAfter'],
    ...rows,
  ]);
  const advice = scheduleAdvice(entries).join('\n') || undefined;
  return [{ type: 'schedule', keys, advice }, advice ? `${table}\n\n${advice}` : table] as const;
}
