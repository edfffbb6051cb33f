import { IssuerKey, today } from 'pqveil/credential';
import { createCredentialIssuer } from 'pqveil/credential/http';
import { BIRTH, COUNTRIES, ISSUER_PATH, PERSON_HEADER, personProblem } from '../../shared/cards.js';
import { keyAt } from '../data-folder.js';

const SCHEMA = /** @type {const} */ ({ [BIRTH]: 'date', country: COUNTRIES, expires: 'date' });
const VALID_MILLISECONDS = 30 * 24 * 60 * 60 * 1000;

/** @typedef {typeof SCHEMA} Schema */

/**
 * Reads the issuer's key, or makes it at the first visit.
 * @param {string} path
 * @param {string} host A wallet takes only a key that is named after its issuer's host.
 */
export function issuerKeyAt(path, host) {
  return keyAt(
    path,
    (text) => IssuerKey.fromText(text, { schema: SCHEMA }),
    () => IssuerKey.generate({ name: host, schema: SCHEMA }),
  );
}

/** @param {Request} request */
function readPerson(request) {
  const fields = new URLSearchParams(request.headers.get(PERSON_HEADER) ?? '');
  const field = (/** @type {string} */ name) => fields.get(name) ?? '';
  return { name: field('name'), born: field('born'), country: field('country') };
}

/**
 * Believes whatever a visitor says. A real issuer would check a login, and read the attributes from its own records.
 * @param {IssuerKey<Schema>} key
 * @param {import('pqveil/credential').Records} records
 */
export function createIssuer(key, records) {
  return createCredentialIssuer({
    keys: [{ key }],
    records,
    path: ISSUER_PATH,
    authorize({ request }) {
      const person = readPerson(request);
      if (personProblem(person)) return undefined;
      const { name, born } = person;
      const country = /** @type {(typeof COUNTRIES)[number]} */ (person.country);
      const expires = today({ timeZone: 'UTC', now: new Date(Date.now() + VALID_MILLISECONDS) });
      return {
        // By name alone, a visitor could find out who else has been here.
        person: `${born} ${name.normalize().toLowerCase().trim().replace(/\s+/g, ' ')}`,
        attributes: { [BIRTH]: born, country, expires },
      };
    },
  });
}
