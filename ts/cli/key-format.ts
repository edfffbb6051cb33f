/** Keys of format 1 fall short of their security level. This says which they are, and how to replace them. */
import type { IssuerPublicKey } from '../blind/index.ts';
import { unexpired } from '../privacy-pass/rotation.ts';
import { FORMAT_1_SIGN_SCHEME, SIGN_SCHEMES } from '../shared/modules/scheme-table.ts';
import type { SignScheme } from '../sign/index.ts';
import { type Scheduled, typeOfKey } from './issuer-keys.ts';

const IS_WEAK = 'of format 1, which falls short of its security level';
const UPGRADE_FIRST = 'once every client and verifier runs a release that reads format 2';

export function issuerFormat({ format, tracing, scheme }: IssuerPublicKey) {
  const advice =
    `This key is ${IS_WEAK}. Rotate it ${UPGRADE_FIRST}: run "pqveil rotate FOLDER" on its folder, or ` +
    `"pqveil keygen issuer --scheme ${scheme} --out NAME".${tracing ? ' Add --tracing if you call trace().' : ''}`;
  return { format, tracing, advice: format === 1 ? advice : undefined };
}

export function signingFormat(scheme: SignScheme) {
  if (scheme !== FORMAT_1_SIGN_SCHEME) return { format: 2 };
  const advice =
    `Keys of ${scheme} are ${IS_WEAK}. Rotate to ${SIGN_SCHEMES[0]} with "pqveil keygen signing --out NAME", and keep the old ` +
    'public keys for old signatures. All members of a ring must change together.';
  return { format: 1, advice };
}

/** A line for each unexpired key of format 1, and for each balance key that will end. */
export function scheduleAdvice(entries: readonly Scheduled[]): string[] {
  const live = unexpired(entries);
  const type = live.length > 0 && typeOfKey(live[0].publicKey);
  if (type === 'issuer') return formatAdvice(live as Scheduled<IssuerPublicKey>[]);
  return live.flatMap(({ publicKey, notAfter }) =>
    type === 'balance' && notAfter
      ? `Whatever is unspent under key ${publicKey.keyId} is void from ${notAfter.toISOString()}. Tell its holders.`
      : [],
  );
}

function formatAdvice(live: Scheduled<IssuerPublicKey>[]): string[] {
  const isRotated = live.at(0)?.publicKey.format === 2;
  return live
    .filter(({ publicKey }) => publicKey.format === 1)
    .map(({ publicKey, notAfter }) => {
      const remedy =
        isRotated && notAfter
          ? `It has been rotated, and ends at ${notAfter.toISOString()}.`
          : `Rotate it ${UPGRADE_FIRST}: run "pqveil rotate FOLDER" on the issuer's folder.`;
      return `Key ${publicKey.keyId} is ${IS_WEAK}. ${remedy}`;
    });
}
