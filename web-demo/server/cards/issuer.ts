import { IssuerKey, type Records, today } from 'pqveil/credential';
import { createCredentialIssuer } from 'pqveil/credential/http';
import {
  BIRTH,
  COUNTRIES,
  ISSUER_PATH,
  PERSON_HEADER,
  type Person,
  personProblem,
} from '../../shared/cards.ts';
import { openKey, type SectionOptions } from '../data-folder.ts';

const SCHEMA = { [BIRTH]: 'date', country: COUNTRIES, expires: 'date' } as const;
const VALID_MILLISECONDS = 30 * 24 * 60 * 60 * 1000;

export type Schema = typeof SCHEMA;

/** A wallet takes only a key that is named after its issuer's host. */
export function openIssuerKey(options: SectionOptions): Promise<IssuerKey<Schema>> {
  return openKey(
    options,
    'issuer',
    (text) => IssuerKey.fromText(text, { schema: SCHEMA }),
    () => IssuerKey.generate({ name: options.address.host, schema: SCHEMA }),
  );
}

function readPerson(request: Request): Person {
  const fields = new URLSearchParams(request.headers.get(PERSON_HEADER) ?? '');
  const field = (name: string) => fields.get(name) ?? '';
  return { name: field('name'), born: field('born'), country: field('country') };
}

/** Believes whatever a visitor says. A real issuer would check a login, and read the attributes from its own records. */
export function createIssuer(key: IssuerKey<Schema>, records: Records) {
  return createCredentialIssuer({
    keys: [{ key }],
    records,
    path: ISSUER_PATH,
    authorize({ request }) {
      const person = readPerson(request);
      if (personProblem(person)) return undefined;
      const { name, born } = person;
      const country = person.country as (typeof COUNTRIES)[number];
      const expires = today({ timeZone: 'UTC', now: new Date(Date.now() + VALID_MILLISECONDS) });
      return {
        // By name alone, a visitor could find out who else has been here.
        person: `${born} ${name.normalize().toLowerCase().trim().replace(/\s+/g, ' ')}`,
        attributes: { [BIRTH]: born, country, expires },
      };
    },
  });
}
