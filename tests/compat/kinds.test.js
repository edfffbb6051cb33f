import { expect, test } from 'vitest';
import { storedBytes } from '../support/fixtures.js';
import { KINDS } from '../support/kinds.js';

/** Nobody stores these: they live for one exchange. */
const MESSAGE = /^(Oprf(Query|Response|Opening|Acceptance|Batch|BatchResponse)|ThresholdMessage|MpcMessage)$/;

/** The kinds whose header can have version 2. */
const HAS_FORMAT_2 =
  /^(Issuer(Secret|Public)Key|Request|Response|(Pending)?Credential|PreparedShowing|Token|SigningKey|VerifyingKey|Signature|Ring|RingSignature|ThresholdShare)$/;

test.each([
  [1, (name) => !MESSAGE.test(name)],
  [2, (name) => HAS_FORMAT_2.test(name)],
])('every kind of encoding that can be stored in format %i has a fixture', (version, canBeStored) => {
  const headers = storedBytes().map((bytes) => bytes.subarray(0, 2).join());
  const kinds = KINDS.filter(({ name }) => canBeStored(name));
  expect(kinds.length).toBeGreaterThanOrEqual(12);
  const missing = kinds.filter(({ number }) => !headers.includes(`${version},${number}`));
  expect(missing.map(({ name }) => name)).toEqual([]);
});
