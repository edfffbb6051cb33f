/** Checks a policy against a key's attributes, and gives its one encoding. */
import { atMost, named, string } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { concat, toHex } from '../shared/modules/bytes.ts';
import { joinList } from '../shared/modules/list.ts';
import { about, attributeError, entries, label, list, quoted, u32 } from './checks.ts';
import type { KeyCore } from './key-core.ts';
import { type Attribute, DATE, findAttribute, INTEGER, MAX_ATTRIBUTES } from './schema.ts';
import type { Condition, Policy } from './types.ts';
import { decodeValue, encodeValue } from './values.ts';

/** In the order of their flags, which follow the one for disclosure. */
const TESTS = ['equals', 'atLeast', 'atMost', 'oneOf'] as const;
export const MAX_MEMBERS = 1024;
const MAX_SCOPE_BYTES = 1024;
const MAX_LIMIT = 65_536;

export interface CheckedPolicy {
  bytes: Uint8Array;
  /** The attributes that it discloses, in the schema's order. */
  disclosed: Attribute[];
  /** A copy that shares nothing with the caller's. Policies with one encoding have one such form. */
  plain: Policy;
}

interface CheckedCondition {
  flags: number;
  parts: ArrayLike<number>[];
  plain: Condition;
}

/** A set's members, each once, rising as byte strings. */
function members(attribute: Attribute, set: unknown): Uint8Array[] {
  const given = list(`oneOf of ${quoted(attribute.name)}`, set, MAX_MEMBERS);
  if (given.length === 0)
    throw attributeError(
      'invalid-argument',
      attribute.name,
      'has an empty oneOf, which nobody meets. List a value.',
    );
  const encoded = given.map((member) => encodeValue(attribute, member, 'each member of oneOf to be a value'));
  const byHex = new Map(encoded.map((bytes) => [toHex(bytes), bytes]));
  return [...byHex.keys()].sort().map((hex) => byHex.get(hex) as Uint8Array);
}

function checkCondition(attribute: Attribute, condition: unknown): CheckedCondition {
  const { name, kind } = attribute;
  const call = `The condition on ${quoted(name)}`;
  const given = new Map(entries(call, condition));
  named(call, condition as Condition, TESTS);
  if (given.size === 0)
    throw attributeError(
      'invalid-argument',
      name,
      `has an empty condition. Give it one of ${TESTS.join(', ')}.`,
    );
  const parts: ArrayLike<number>[] = [];
  const plain: Record<string, unknown> = {};
  let flags = 0;
  for (const [index, test] of TESTS.entries()) {
    // One that is there but undefined is refused below: leaving it out would let everybody pass.
    if (!given.has(test)) continue;
    flags |= 2 << index;
    if (test === 'oneOf') {
      const set = members(attribute, given.get(test));
      parts.push(u32(set.length), ...set);
      plain[test] = set.map((bytes) => decodeValue(attribute, bytes));
    } else if (test === 'equals' || kind === INTEGER || kind === DATE) {
      const bytes = encodeValue(attribute, given.get(test), `a value for ${test}`);
      parts.push(bytes);
      plain[test] = decodeValue(attribute, bytes);
    } else {
      throw attributeError(
        'invalid-argument',
        name,
        `is no integer or date, so it has no ${test}. Use oneOf.`,
      );
    }
  }
  return { flags, parts, plain };
}

function checkTag({ pseudonym, rateLimit }: Policy): [parts: ArrayLike<number>[], plain: Policy] {
  const text = (name: string, value: unknown) => joinList([label(name, value, MAX_SCOPE_BYTES)]);
  if (rateLimit === undefined) {
    if (pseudonym === undefined) return [[[0]], {}];
    const { scope } = named('pseudonym', pseudonym, ['scope']);
    return [[[1], text('scope', scope)], { pseudonym: { scope } }];
  }
  if (pseudonym !== undefined)
    throw new PqveilError('invalid-argument', 'A policy has a pseudonym or a rateLimit, not both. Drop one.');
  const { scope, epoch, limit } = named('rateLimit', rateLimit, ['scope', 'epoch', 'limit']);
  const parts = [[2], text('scope', scope), text('epoch', epoch), u32(atMost('limit', limit, MAX_LIMIT))];
  return [parts, { rateLimit: { scope, epoch, limit } }];
}

/** A balance's policy has no tag, and may be left out. */
export function checkPolicy({ attributes, isBalance }: KeyCore, given: unknown): CheckedPolicy {
  const policy = (isBalance && given === undefined ? {} : given) as Policy;
  const tags = isBalance ? [] : (['pseudonym', 'rateLimit'] as const);
  const { disclose = [], where = {} } = named('policy', policy, ['disclose', 'where', ...tags]);
  const find = (name: unknown) => findAttribute(attributes, string('Each name in disclose', name));
  const shown = list('disclose', disclose, MAX_ATTRIBUTES).map(find);

  const conditions = new Map<Attribute, CheckedCondition>();
  let memberCount = 0;
  for (const [name, condition] of entries('where', where)) {
    const attribute = findAttribute(attributes, name);
    const checked = about(name, () => checkCondition(attribute, condition));
    conditions.set(attribute, checked);
    memberCount += checked.plain.oneOf?.length ?? 0;
    if (memberCount > MAX_MEMBERS)
      throw attributeError(
        'too-large',
        name,
        `takes the policy's sets past ${MAX_MEMBERS} members. List fewer.`,
      );
  }

  const parts: ArrayLike<number>[] = [];
  const plainWhere: [string, Condition][] = [];
  for (const attribute of attributes) {
    const condition = conditions.get(attribute);
    parts.push([(condition?.flags ?? 0) | +shown.includes(attribute)], ...(condition?.parts ?? []));
    if (condition) plainWhere.push([attribute.name, condition.plain]);
  }
  const [tagParts, tag] = checkTag(policy);
  const disclosed = attributes.filter((attribute) => shown.includes(attribute));
  const plain = {
    ...(disclosed.length > 0 && { disclose: disclosed.map(({ name }) => name) }),
    ...(plainWhere.length > 0 && { where: Object.fromEntries(plainWhere) }),
    ...tag,
  };
  return { bytes: concat([...parts, ...tagParts]), disclosed, plain };
}
