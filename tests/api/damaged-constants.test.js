// A signer's two runs and its public map read the same constants, so they would agree on a wrong answer.
import * as blind from 'pqveil/blind';
import * as mayo from 'pqveil/mayo';
import { expect, test } from 'vitest';
import { refusal } from '../support/checks.js';
import { memories } from '../support/memory.js';

const message = 'message';
await Promise.all([blind.init(), mayo.init()]);

/** Where the modules hold `constants`. This runs before any key is expanded, whose matrices may have the same bytes. */
function placesOf(constants) {
  return memories.flatMap((memory) => {
    const [bytes, wanted, places] = [Buffer.from(memory.buffer), Buffer.from(constants), []];
    for (let at = bytes.indexOf(wanted); at >= 0; at = bytes.indexOf(wanted, at + 1))
      places.push({ memory, at });
    return places;
  });
}

async function issuing() {
  const issuer = await blind.IssuerKey.generate();
  const { request } = issuer.publicKey.request({ message });
  return () => issuer.issue(request);
}

async function signing() {
  const key = await mayo.SigningKey.generate({ scheme: 'mayo1' });
  return () => key.sign({ message });
}

test.each([
  ["an issuer's exponents", issuing, placesOf([14, 9, 42, 32, 36, 25, 12, 41, 23])],
  ["an issuer's modulus", issuing, placesOf([1, 0, 2, 12])],
  ["a signer's exponents", signing, placesOf([10, 25, 7, 44, 40, 24, 12, 32, 5, 27])],
  ["a signer's modulus", signing, placesOf([2, 0, 4, 2])],
])('no answer leaves with a bit of %s flipped', async (_, prepare, places) => {
  const answer = await prepare();
  const flip = () => {
    for (const { memory, at } of places) new Uint8Array(memory.buffer)[at] ^= 1;
  };
  flip();
  await refusal(answer, 'fault-detected').finally(flip);
  expect(answer()).toBeInstanceOf(Uint8Array);
});
