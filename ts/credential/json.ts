/**
 * Policies and attributes as values for `JSON.stringify()`, and back from what `JSON.parse()` gave. An integer of more
 * than 53 bits travels as a decimal string. Each function checks its input against the key's schema.
 */
import { named } from '../shared/checks/arguments.ts';
import { wiping } from '../shared/keys/secret.ts';
import { about, entries, quoted } from './checks.ts';
import { coreOf } from './key-core.ts';
import type { CredentialGlue } from './module.ts';
import { checkPolicy, MAX_MEMBERS } from './policy.ts';
import type { SchemaPublicKey } from './public-key.ts';
import { type Attribute, findAttribute, INTEGER } from './schema.ts';
import type { Policy } from './types.ts';
import { decodeValue, encodeValue, type Values } from './values.ts';

type AnyPublicKey = SchemaPublicKey<CredentialGlue, string>;

/** What `JSON.stringify()` writes without loss. */
export type JsonObject = Record<string, unknown>;

function toJson(checked: object): JsonObject {
  return JSON.parse(JSON.stringify(checked, (_, value) => (typeof value === 'bigint' ? `${value}` : value)));
}

/** Anything but a wide integer's one spelling is left for the usual checks to refuse. */
function revive({ kind, bits }: Attribute, value: unknown): unknown {
  const isWide = kind === INTEGER && bits > 53;
  return isWide && typeof value === 'string' && /^(0|[1-9]\d{0,38})$/.test(value) ? BigInt(value) : value;
}

function mapAttributes<T>(
  publicKey: AnyPublicKey,
  name: string,
  object: unknown,
  convert: (attribute: Attribute, value: unknown) => T,
): Record<string, T> {
  const { attributes } = coreOf(publicKey);
  return Object.fromEntries(
    entries(name, object).map(([key, value]) => [key, convert(findAttribute(attributes, key), value)]),
  );
}

const checked = (attribute: Attribute, value: unknown) =>
  wiping(encodeValue(attribute, value, 'a value'), (bytes) => decodeValue(attribute, bytes));

/** Takes any of the key's attributes, so it serves for `disclosed` too. */
export function attributesToJson(publicKey: AnyPublicKey, attributes: unknown): JsonObject {
  return toJson(mapAttributes(publicKey, 'attributes', attributes, checked));
}

/** Takes any of the key's attributes. `request()`, `issue()` and `verify()` notice one that is missing. */
export function attributesFromJson(publicKey: AnyPublicKey, json: unknown): Values {
  return mapAttributes(publicKey, 'attributes', json, (attribute, value) =>
    checked(attribute, revive(attribute, value)),
  );
}

/** Policies that ask the same in another order give the same JSON. */
export function policyToJson(publicKey: AnyPublicKey, policy: unknown): JsonObject {
  return toJson(checkPolicy(coreOf(publicKey), policy).plain);
}

export function policyFromJson(publicKey: AnyPublicKey, json: unknown): Policy {
  const policy = named('policy', json as Policy, ['disclose', 'where', 'pseudonym', 'rateLimit']);
  const reviveCondition = (attribute: Attribute, condition: unknown) => {
    const { name } = attribute;
    const given = about(name, () => entries(`The condition on ${quoted(name)}`, condition));
    const each = (value: unknown) => revive(attribute, value);
    const all = (value: unknown) =>
      Array.isArray(value) && value.length <= MAX_MEMBERS ? value.map(each) : each(value);
    return Object.fromEntries(given.map(([test, value]) => [test, all(value)]));
  };
  const where =
    policy.where === undefined ? {} : mapAttributes(publicKey, 'where', policy.where, reviveCondition);
  return checkPolicy(coreOf(publicKey), { ...policy, where }).plain;
}
