// This file needs a process in which no module has been loaded yet.
import { readFile } from 'node:fs/promises';
import { Credential, HolderSecret, IssuerKey, IssuerPublicKey, init } from 'pqveil/credential';
import { expect, test } from 'vitest';
import { obtain } from './support/api.js';

test("an issuer's module loads on demand, and what it issues works in a holder's", async () => {
  const loaded = [];
  await init({
    wasm(name) {
      loaded.push(name);
      return readFile(new URL(`../../wasm/${name}_bg.wasm`, import.meta.url));
    },
  });
  const secret = await HolderSecret.generate();
  expect(loaded).toEqual(['credential']);

  const issuer = await IssuerKey.generate({ name: 'id.example', schema: { tier: 4 } });
  expect(loaded).toEqual(['credential', 'credential-full']);
  const publicKey = await IssuerPublicKey.fromBytes(issuer.publicKey.toBytes());
  const stored = (await obtain(issuer, { tier: 3 }, secret)).toBytes();
  const policy = { disclose: ['tier'] };
  const showing = (await Credential.fromBytes(stored, { publicKey })).show({ policy });
  expect(issuer.publicKey.verify({ ...showing, policy })).toBe(true);
});
