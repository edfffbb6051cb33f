/** Who holds a master key, and who takes part in a request. */
import { invalid, named, string } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { concat, fromHex } from '../shared/modules/bytes.ts';

/** The most parties that share a master key. Their indices are below this. */
export const MAX_PARTIES = 7;
/** How many parties serve a request for users, and the fewest that share a master key. */
export const SERVING = 3;

/** One of the holders of a master key. */
export interface Member {
  /** From 0 to 6. A party keeps it for as long as it is a member. */
  index: number;
  /** The SHA-256 of its certificate, in hexadecimal. A browser has none, and your own links need none. */
  fingerprint?: string | undefined;
}

export const refusal = (message: string) => new PqveilError('invalid-argument', message);
export const indicesOf = (members: readonly Member[]) => members.map(({ index }) => index);

export function checkIndex(name: string, value: unknown): number {
  if (Number.isInteger(value) && (value as number) >= 0 && (value as number) < MAX_PARTIES)
    return Math.abs(value as number);
  throw refusal(`${name} must be a whole number from 0 to ${MAX_PARTIES - 1}.`);
}

/** 32 bytes, in lower case. */
export function checkHex(name: string, value: unknown): string {
  const hex = string(name, value).toLowerCase();
  // Zeros stand for "none" in a store.
  if (/^[0-9a-f]{64}$/.test(hex) && /[^0]/.test(hex)) return hex;
  throw refusal(`${name} must be 64 hexadecimal digits, not all zeros.`);
}

function list<T>(name: string, value: unknown, least: number, item: (name: string, value: never) => T): T[] {
  if (!Array.isArray(value)) throw invalid(name, 'an array', value);
  if (value.length < least || value.length > MAX_PARTIES)
    throw refusal(`${name} must list from ${least} to ${MAX_PARTIES} parties, not ${value.length}.`);
  return Array.from(value, (each, at) => item(`${name}[${at}]`, each as never));
}

const repeatIn = <T>(values: T[]) => values.find((value, at) => values.indexOf(value) !== at);

/** A sorted copy. */
export function checkIndices(name: string, value: unknown, least: number): number[] {
  const indices = list(name, value, least, checkIndex).sort();
  if (repeatIn(indices) === undefined) return indices;
  throw refusal(`${name} has party ${repeatIn(indices)} twice. List each once.`);
}

function checkMember(name: string, value: Member): Member {
  const { index, fingerprint } = named(name, value, ['index', 'fingerprint']);
  const member = { index: checkIndex(`${name}.index`, index) };
  if (fingerprint === undefined) return member;
  return { ...member, fingerprint: checkHex(`${name}.fingerprint`, fingerprint) };
}

/** A copy, sorted by index. */
export function checkMembers(value: unknown): Member[] {
  const members = list('members', value, SERVING, checkMember).sort((a, b) => a.index - b.index);
  checkIndices('members', indicesOf(members), SERVING);
  const twice = repeatIn(members.flatMap(({ fingerprint }) => fingerprint ?? []));
  if (twice === undefined) return members;
  const message = `The certificate ${twice} is listed under two indices, which would give its holder the master key. Give each party its own.`;
  throw new PqveilError('duplicate-member', message);
}

/** The `parties`, each with the certificate that the link has checked, if the caller said which. */
export function onLink(parties: readonly number[], members: readonly Member[] | undefined): Member[] {
  return parties.map((index) => {
    const member = members ? members.find((each) => each.index === index) : { index };
    if (member) return member;
    throw new PqveilError('wrong-membership', `Party ${index} takes part, but is not among members. Add it.`);
  });
}

/** As the module reads a list. */
export function encodeMembers(members: readonly Member[]): Uint8Array {
  const each = members.flatMap(({ index, fingerprint }) => [[index], fromHex(fingerprint ?? '0'.repeat(64))]);
  return concat([[members.length], ...each]);
}
