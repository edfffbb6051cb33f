/** Selling: one order gives one balance, however often it is asked for. */
import { atMost, named } from '../../shared/checks/arguments.ts';
import { PqveilError } from '../../shared/checks/error.ts';
import { concat, fromHex, toBase64Url, toHex } from '../../shared/modules/bytes.ts';
import type { BalanceKey } from '../balance-key.ts';
import { MAX_AMOUNT } from '../checks.ts';
import { attributesToJson } from '../json.ts';
import type { Records } from '../records.ts';
import type { AttributesIn, Schema } from '../types.ts';
import { type Application, offerUnlessTaken, onHoldersBytes } from './desk.ts';
import { checkName } from './options.ts';
import { digestOf, ISSUANCE_CONTEXT, MAX_NAME_LENGTH, malformed } from './wire.ts';

/** An order that has been paid for. */
export interface Order<S extends Schema = Schema> {
  /** Your own id for it, the same each time. Each id gives one balance, ever. */
  orderId: string;
  /** How many credits it buys. */
  amount: number;
  /** A value for each attribute, if the key has a schema. */
  attributes?: AttributesIn<S> | undefined;
}

/** Checks that `order` is this client's and has been paid for, or gives nothing to refuse with 403. */
export type AuthorizeOrder<S extends Schema = Schema> = (attempt: {
  request: Request;
  /** Whatever the client sent. */
  order: string;
}) => Order<S> | undefined | Promise<Order<S> | undefined>;

/** The record is the key's id and the response, which is of no use to anyone but the maker of the request. */
function replyOf(stored: Uint8Array): object {
  return { keyId: toHex(stored.subarray(0, 32)), response: toBase64Url(stored.subarray(32)) };
}

export async function sell(
  { request, entry: { key }, fields, bytes }: Application<{ key: BalanceKey }>,
  authorize: AuthorizeOrder,
  records: Records,
): Promise<object> {
  const { order } = fields;
  if (typeof order !== 'string' || order.length > MAX_NAME_LENGTH) throw malformed('request');
  const paid = await authorize({ request, order });
  if (!paid) throw new PqveilError('forbidden', 'The seller knows no such paid order of this client.');
  const {
    orderId,
    amount,
    attributes = {},
  } = named('The result of authorize()', paid, ['orderId', 'amount', 'attributes']);
  atMost('amount', amount, MAX_AMOUNT);

  const { publicKey } = key;
  const space = toHex(await digestOf('orders', publicKey.name));
  const place = { space, key: await digestOf('order', checkName('orderId', orderId)) };
  const sold = await records.lookUp(place);
  if (sold) return replyOf(sold);
  const offer = await offerUnlessTaken(fields, {
    amount,
    attributes: attributesToJson(publicKey, attributes),
  });
  if (offer) return offer;

  const response = onHoldersBytes(() => key.issue(bytes, { amount, attributes, context: ISSUANCE_CONTEXT }));
  const value = concat([fromHex(publicKey.keyId), response]);
  return replyOf((await records.record({ ...place, value, expiresAt: undefined })).value);
}
