/** Reads the cards and balances in a backup's JSON. */
import { MAX_KEYS } from '../../privacy-pass/rotation.ts';
import { MAX_ISSUER_LENGTH, MAX_ORDER_LENGTH } from '../arguments.ts';
import {
  between,
  bytes,
  fields,
  list,
  oneOf,
  optional,
  type Reader,
  refuse,
  store,
  text,
  upTo,
  whole,
} from '../readers.ts';
import type { CardContents } from './backup.ts';
import { countersId } from './records.ts';
import type { AttributeValue } from './types.ts';

const MAX_LIMIT = 65_536;

const issuer = upTo(MAX_ISSUER_LENGTH, text);
const order = upTo(MAX_ORDER_LENGTH, text);
const amount = between(0, 2 ** 32 - 1);

const attribute: Reader<[string, AttributeValue]> = (pair) => {
  const [name, value] = Array.isArray(pair) ? pair : refuse();
  if (typeof value === 'string' || typeof value === 'boolean') return [text(name), value];
  if (typeof value === 'number') return [text(name), whole(value)];
  return [text(name), /^\d{1,39}$/.test(text(value.bigint)) ? BigInt(value.bigint) : refuse()];
};

const holding = {
  id: text,
  issuer,
  keyId: text,
  state: bytes,
  attributes: list(attribute),
  expiresAt: optional(whole),
};

export function readCards(json: unknown): CardContents {
  const contents = fields({
    cardPins: store({
      kind: oneOf('card', 'balance'),
      issuer,
      url: text,
      keys: upTo(MAX_KEYS, list(fields({ keyId: text, scheme: text, text }))),
    }),
    secrets: store({ id: text, issuer, rank: whole, secret: bytes }),
    cards: store({ ...holding, secretId: text, issuedAt: whole }),
    counters: store({
      id: text,
      secretId: text,
      scope: text,
      epoch: text,
      limit: between(1, MAX_LIMIT),
      used: upTo(MAX_LIMIT, list(between(0, MAX_LIMIT - 1))),
      endsAt: whole,
    }),
    balances: store({
      ...holding,
      amount,
      pending: optional(amount),
      order,
      draftIds: list(text),
      boughtAt: whole,
    }),
    drafts: store({ id: text, issuer, order, state: bytes }),
  })(json);
  const issuers = new Map(contents.secrets.map(({ id, issuer }) => [id, issuer]));
  const isWhole =
    contents.cardPins.every(({ issuer, url, keys }) => keys.length > 0 && new URL(url).host === issuer) &&
    contents.cards.every(({ secretId, issuer }) => issuers.get(secretId) === issuer) &&
    contents.counters.every(
      (counters) => issuers.has(counters.secretId) && counters.id === countersId(counters),
    );
  return isWhole ? contents : refuse();
}
