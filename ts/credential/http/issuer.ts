import { count, flag, named } from '../../shared/checks/arguments.ts';
import { PqveilError } from '../../shared/checks/error.ts';
import type { Handler } from '../../shared/http/http.ts';
import { type KeyPeriod, MAX_KEYS, type Schedule } from '../../shared/keys/schedule.ts';
import { toBase64Url } from '../../shared/modules/bytes.ts';
import { IssuerKey } from '../issuer-key.ts';
import { attributesToJson } from '../json.ts';
import type { Records } from '../records.ts';
import type { AttributesIn, Schema } from '../types.ts';
import { createDesk, offerUnlessTaken, onHoldersBytes } from './desk.ts';
import { DAY_MS } from './epoch.ts';
import { LONGEST_MAX_AGE } from './gate.ts';
import { admitHolder, NEVER, releaseHolder } from './holder-ids.ts';
import { readKeys } from './keys.ts';
import { checkFunction, checkName, checkRecords } from './options.ts';
import { hasExpiry } from './route-policy.ts';
import { DEFAULT_PATHS, ISSUANCE_CONTEXT } from './wire.ts';

/** Who is asking, and what their credential will say. */
export interface Grant<S extends Schema = Schema> {
  /** Your own id for the person. It must never change, and no person may have two. */
  person: string;
  /** A value for each attribute of the schema. */
  attributes: AttributesIn<S>;
}

/** What `createCredentialIssuer()` takes. */
export interface CredentialIssuerOptions<S extends Schema = Schema> {
  /** The secret keys, and when each is in force. They share a schema and a name, which should be this server's host. */
  keys: Schedule<KeyPeriod & { key: IssuerKey<S> }>;
  /** The store that all of the issuer's servers share. It keeps each person's holder id, so it must never be lost. */
  records: Records;
  /** Identifies the person, or gives nothing to refuse with 403. It runs twice or more for one credential. */
  authorize: (attempt: { request: Request }) => Grant<S> | undefined | Promise<Grant<S> | undefined>;
  /** Where the issuer is mounted. The default is `/credentials`. */
  path?: string | undefined;
}

/** What `createCredentialIssuer()` gives. */
export interface CredentialIssuer {
  /** Serves `path` and everything under it. */
  handle: Handler;
  /**
   * For a person who has lost their secret: ends its renewals, and gives the time from which they can use another.
   * That is `scopeDays` after their last credential expires. Pass the longest that any poll, epoch or other scope stays
   * open. `allowSecondIdentity` makes it now, and the person may then have two pseudonyms and two allowances.
   */
  resetHolder(
    options: { person: string; scopeDays: number } | { person: string; allowSecondIdentity: true },
  ): Promise<Date>;
}

/** The end of the day named by `expires`, and then as long as a challenge from that day can be answered. */
function validUntil(schema: Schema, { expires }: Record<string, unknown>): number {
  return hasExpiry(schema) ? Date.parse(String(expires)) + DAY_MS + 1000 * LONGEST_MAX_AGE : NEVER;
}

/** An issuer of credentials, which lets each person use one secret. */
export function createCredentialIssuer<S extends Schema>(
  options: CredentialIssuerOptions<S>,
): CredentialIssuer;
export function createCredentialIssuer(options: CredentialIssuerOptions): CredentialIssuer {
  named('createCredentialIssuer()', options, ['keys', 'records', 'authorize', 'path']);
  const { path = DEFAULT_PATHS.credential } = options;
  const kind = {
    field: 'key',
    Class: IssuerKey,
    expected: 'an IssuerKey of pqveil/credential',
    most: MAX_KEYS,
  } as const;
  const keys = readKeys(options.keys, kind, ({ key }) => key.publicKey);
  const records = checkRecords(options.records);
  const authorize = checkFunction('authorize', options.authorize);

  const handle = createDesk(path, keys, async ({ request, entry: { key, publicKey }, fields, bytes }) => {
    const grant = await authorize({ request });
    if (!grant)
      throw new PqveilError('forbidden', 'The issuer gives this client no credential. Log in first.');
    const { attributes } = named('The result of authorize()', grant, ['person', 'attributes']);
    const who = { records, issuer: publicKey.name, person: checkName('person', grant.person) };
    const offer = await offerUnlessTaken(fields, { attributes: attributesToJson(publicKey, attributes) });
    if (offer) return offer;

    const holderId = onHoldersBytes(() => publicKey.holderId(bytes));
    const response = key.issue(bytes, { attributes, holderId, context: ISSUANCE_CONTEXT });
    // The response leaves only if the id that was just proved is this person's.
    await admitHolder(who, holderId, validUntil(publicKey.schema, attributes));
    return { keyId: publicKey.keyId, response: toBase64Url(response) };
  });

  return {
    handle,
    async resetHolder(given) {
      const { person, scopeDays, allowSecondIdentity } = named<Record<string, unknown>>(
        'resetHolder()',
        given,
        ['person', 'scopeDays', 'allowSecondIdentity'],
      );
      const isAtOnce = flag('allowSecondIdentity', allowSecondIdentity);
      if (isAtOnce === (scopeDays !== undefined))
        throw new PqveilError(
          'invalid-argument',
          'resetHolder() needs either scopeDays or allowSecondIdentity.',
        );
      const days = isAtOnce ? undefined : count('scopeDays', scopeDays, 0);
      if (days && days > 36_500) throw new PqveilError('too-large', 'scopeDays must be at most 36500.');
      const [{ publicKey }] = await keys();
      return releaseHolder({ records, issuer: publicKey.name, person: checkName('person', person) }, days);
    },
  };
}
