/** Tells a holder what a site would learn. */
import { named } from '../shared/checks/arguments.ts';
import type { BalancePublicKey } from './balance-public-key.ts';
import type { IssuerPublicKey } from './issuer-public-key.ts';
import { coreOf } from './key-core.ts';
import { checkPolicy } from './policy.ts';
import { type Attribute, DATE, ENUMERATION, STRING } from './schema.ts';
import type { AttributesIn, Condition, Policy, Schema } from './types.ts';
import { decodeValues, withValues } from './values.ts';

/** One thing that a site learns. */
export interface PolicyFact {
  /** Which part of the policy it comes from. Every showing reveals its `issuer`. */
  kind: 'disclosed' | 'condition' | 'pseudonym' | 'rate-limit' | 'issuer';
  /** The attribute that is disclosed, or that the condition is on. */
  attribute?: string;
  /** A sentence in English. It quotes the issuer and the site, so put it in a page as text, never as HTML. */
  text: string;
}

/** Quotes a stranger's words, so that they can neither pass for ours nor hide or reorder any. */
function quote(text: unknown): string {
  const escaped = (character: string) => `\\u{${character.codePointAt(0)?.toString(16)}}`;
  return JSON.stringify(text).replace(/[\p{C}\p{Zl}\p{Zp}]/gu, escaped);
}

function spell({ kind }: Attribute, value: unknown): string {
  return kind === STRING || kind === ENUMERATION ? quote(value) : String(value);
}

function conditionText(attribute: Attribute, { equals, atLeast, atMost, oneOf }: Condition): string {
  const isDate = attribute.kind === DATE;
  const exact = equals ?? (atLeast === atMost ? atLeast : undefined);
  const isPinned = atLeast === exact && atMost === exact;
  const phrases = [
    exact !== undefined && `exactly ${spell(attribute, exact)}`,
    atLeast !== undefined && !isPinned && `${isDate ? 'on or after' : 'at least'} ${atLeast}`,
    atMost !== undefined && !isPinned && `${isDate ? 'on or before' : 'at most'} ${atMost}`,
    oneOf &&
      `${oneOf.length > 1 ? 'one of' : 'exactly'} ${oneOf.map((each) => spell(attribute, each)).join(', ')}`,
  ];
  return `Your ${quote(attribute.name)} is ${phrases.filter(Boolean).join(' and ')}.`;
}

/**
 * All that a site learns from a showing or a spend under `policy`, beside a spend's amount. With the holder's
 * `attributes`, it gives the values that would be disclosed.
 */
export function describePolicy<S extends Schema>(options: {
  publicKey: IssuerPublicKey<S> | BalancePublicKey<S>;
  policy: NoInfer<Policy<S>>;
  attributes?: NoInfer<AttributesIn<S>> | undefined;
}): PolicyFact[] {
  const { publicKey, attributes } = named('describePolicy()', options, ['publicKey', 'policy', 'attributes']);
  const core = coreOf(publicKey);
  const { disclosed, plain } = checkPolicy(core, options.policy);
  const values =
    attributes === undefined
      ? undefined
      : withValues(core.attributes, attributes, (bytes) => decodeValues(core.attributes, bytes));
  const held = core.isBalance ? 'balance' : 'credential';
  const facts: PolicyFact[] = [{ kind: 'issuer', text: `You hold a ${held} from ${quote(publicKey.name)}.` }];
  for (const attribute of disclosed) {
    const { name } = attribute;
    const text = values
      ? `Your ${quote(name)} is ${spell(attribute, values[name])}.`
      : `The value of your ${quote(name)}.`;
    facts.push({ kind: 'disclosed', attribute: name, text });
  }
  const { where = {}, pseudonym, rateLimit } = plain;
  for (const attribute of core.attributes.filter(({ name }) => Object.hasOwn(where, name))) {
    const text = conditionText(attribute, where[attribute.name] as Condition);
    facts.push({ kind: 'condition', attribute: attribute.name, text });
  }
  if (pseudonym) {
    const text = `Your pseudonym at ${quote(pseudonym.scope)}, which is the same on every visit and links them all.`;
    facts.push({ kind: 'pseudonym', text });
  }
  if (rateLimit) {
    const { scope, epoch, limit } = rateLimit;
    const text = `You are within the limit of ${limit} at ${quote(scope)} for ${quote(epoch)}. Visits within that limit are not linked.`;
    facts.push({ kind: 'rate-limit', text });
  }
  return facts;
}
