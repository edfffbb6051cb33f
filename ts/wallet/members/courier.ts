/** A ring or a poll can take many megabytes, so the page first only names it, and posts it if the worker lacks it. */
import { encoding, invalid, isBytes, string } from '../../shared/checks/arguments.ts';
import { toHex } from '../../shared/modules/bytes.ts';
import type { Encoded } from '../parsing.ts';

/** The longest file of a ring or a poll. The worker applies the lower limit of a ring's bytes. */
const MAX_LENGTH = 384 << 20;

/** What the worker is posted. Equal names mean equal contents. */
export interface Parcel<E> {
  name: string;
  contents?: E;
}

/** A checked argument. `read` may be costly. */
export interface Named<E> {
  name: string | Promise<string>;
  read(): E;
}

const lastTexts: Partial<Record<'ring' | 'poll', { text: string; name: string }>> = {};

/** Comparing with the last text is far quicker than encoding and hashing this one. */
function namedText(argument: 'ring' | 'poll', text: string): Named<string> {
  string(argument, text, MAX_LENGTH);
  const last = lastTexts[argument];
  const name = last?.text === text ? last.name : crypto.randomUUID();
  lastTexts[argument] = { text, name };
  return { name, read: () => text };
}

/** The classes are not imported, since that would bring their module's glue into the page. */
const has = (value: unknown, method: string) =>
  typeof Object(value)[method] === 'function' && typeof Object(value).id === 'string';

export function namedRing(ring: unknown): Named<Encoded> {
  if (typeof ring === 'string') return namedText('ring', ring);
  if (has(ring, 'signUnlinkable')) return { name: Object(ring).id, read: () => Object(ring).toBytes() };
  if (!isBytes(ring)) throw invalid('ring', 'a LinkableRing of pqveil/linkable, or its text or bytes', ring);
  const copy = new Uint8Array(encoding('ring', ring, MAX_LENGTH));
  const name = crypto.subtle.digest('SHA-256', copy).then((digest) => toHex(new Uint8Array(digest)));
  return { name, read: () => copy };
}

export function namedPoll(poll: unknown): Named<string> {
  if (typeof poll === 'string') return namedText('poll', poll);
  if (has(poll, 'vote')) return { name: Object(poll).id, read: () => Object(poll).toText() };
  throw invalid('poll', 'a Poll, or the text of its file', poll);
}

/** `call` gives `undefined` if the worker needs the contents. */
export async function deliver<E, T>(
  named: Named<E>,
  call: (parcel: Parcel<E>) => Promise<T | undefined>,
): Promise<T> {
  const name = await named.name;
  return (await call({ name })) ?? ((await call({ name, contents: named.read() })) as T);
}
