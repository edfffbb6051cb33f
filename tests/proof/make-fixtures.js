// Adds the fixture of each kind of proof that has none.
import { PreimageStatement } from 'pqveil/proof';
import { addFixture } from '../support/fixtures.js';

const preimage = Uint8Array.from({ length: 64 }, (_, index) => index);
const context = 'a stored context';

for (const hash of ['shake256', 'rainhash']) {
  const statement = await PreimageStatement.fromPreimage({ hash, preimage });
  const prove = (profile) => statement.prove({ preimage, context, profile });
  addFixture(`proof-${hash}`, {
    text: { context },
    bytes: { preimage, digest: statement.digest, fast: prove('fast'), short: prove('short') },
  });
}
