// The table of schemes and modules, against the schemes that the modules themselves list.
import { IssuerKey } from 'pqveil/blind';
import { expect, test } from 'vitest';
import { BLIND_MODULES, isConservative, SIGNATURE_MODULES } from '../../dist/shared/core.js';
import { refusal } from '../support/checks.js';

async function schemesOf(Key) {
  const message = await refusal(() => Key.generate({ scheme: '?' }), 'unknown-scheme');
  return /Use one of (.+)\.$/.exec(message)[1].split(', ').sort();
}

async function expectSchemes(Key, schemes) {
  expect(schemes.toSorted()).toEqual(await schemesOf(Key));
  expect((await Key.generate()).scheme).toBe(schemes[0]);
}

test.each(SIGNATURE_MODULES)('$module has the schemes of its row, the default first', async (row) => {
  await expectSchemes((await import(/* @vite-ignore */ `pqveil/${row.module}`)).SigningKey, row.schemes);
});

const blindSchemes = BLIND_MODULES.flatMap(({ schemes }) => schemes);

test('every blind scheme has one row, the default first', () => expectSchemes(IssuerKey, blindSchemes));

test.each(blindSchemes)(
  '%s opens in the module of its row, and is of the kind that the row says',
  async (scheme) => {
    const { publicKey } = await IssuerKey.generate({ scheme });
    expect(isConservative(scheme)).toBe(publicKey.tokenKind === 'conservative');
  },
);
