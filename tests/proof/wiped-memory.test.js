import { randomBytes } from 'node:crypto';
import { CircuitBuilder, PreimageStatement } from 'pqveil/proof';
import { describe, test } from 'vitest';
import { expectNoResidue } from '../support/wiping.js';

describe('nothing is left of', () => {
  test.each(['shake256', 'rainhash'])('a preimage of %s', (hash) =>
    expectNoResidue(
      async () => {
        const preimage = randomBytes(64);
        (await PreimageStatement.fromPreimage({ hash, preimage })).prove({ preimage });
      },
      () => PreimageStatement.fromPreimage({ hash, preimage: randomBytes(64) }),
    ),
  );

  test.each(['vole', 'zkbpp', 'unruh'])("a circuit's wires under %s", async (backend) => {
    const builder = new CircuitBuilder();
    builder.output(builder.lessThan(builder.input(256), builder.input(256)));
    const circuit = await builder.build();
    await expectNoResidue(() => {
      const secrets = [randomBytes(32), randomBytes(32)];
      const statement = circuit.statement({
        inputs: ['secret', 'secret'],
        outputs: circuit.evaluate(secrets),
      });
      statement.prove({ secrets, backend });
    });
  });
});
