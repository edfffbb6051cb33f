// The table of schemes and modules, against the schemes that the modules themselves list.
import { IssuerKey } from 'pqveil/blind';
import { OprfKey } from 'pqveil/oprf';
import { SigningKey } from 'pqveil/sign';
import { expect, test } from 'vitest';
import {
  BLIND_MODULES,
  FORMAT_1_SIGN_SCHEME,
  isConservative,
  OPRF_MODES,
  SIGN_SCHEMES,
  SIGNATURE_MODULES,
} from '../../dist/shared/core.js';
import { refusal } from '../support/checks.js';

async function schemesOf(Key, option) {
  const message = await refusal(() => Key.generate({ [option]: '?' }), 'unknown-scheme');
  return /Use one of (.+)\.$/.exec(message)[1].split(', ').sort();
}

async function expectSchemes(Key, schemes, option = 'scheme') {
  expect(schemes.toSorted()).toEqual(await schemesOf(Key, option));
  expect((await Key.generate())[option]).toBe(schemes[0]);
}

test.each(SIGNATURE_MODULES)('$module has the schemes of its row, the default first', async (row) => {
  await expectSchemes((await import(/* @vite-ignore */ `pqveil/${row.module}`)).SigningKey, row.schemes);
});

test.each(SIGN_SCHEMES)('%s keys have the format that the table says', async (scheme) => {
  const { publicKey } = await SigningKey.generate({ scheme });
  expect(publicKey.toBytes()[0]).toBe(scheme === FORMAT_1_SIGN_SCHEME ? 1 : 2);
});

test('every OPRF mode is listed, the default first', () => expectSchemes(OprfKey, OPRF_MODES, 'mode'));

const blindSchemes = BLIND_MODULES.flatMap(({ schemes }) => schemes);

test('every blind scheme has one row, the default first', () => expectSchemes(IssuerKey, blindSchemes));

test.each(blindSchemes)(
  '%s opens in the module of its row, and is of the kind that the row says',
  async (scheme) => {
    const { publicKey } = await IssuerKey.generate({ scheme });
    expect(isConservative(scheme)).toBe(publicKey.tokenKind === 'conservative');
  },
);
