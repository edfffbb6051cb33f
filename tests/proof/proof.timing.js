import { CircuitBuilder } from 'pqveil/proof';
import { testTiming } from '../timing/measure.js';

// The output is 0 for every input, so both classes prove one statement.
const builder = new CircuitBuilder();
const [a, b] = [builder.input(256), builder.input(256)];
builder.output(builder.and(builder.lessThan(a, b), builder.lessThan(b, a)));
const statement = (await builder.build()).statement({ inputs: ['secret', 'secret'], outputs: [0n] });

for (const backend of ['vole', 'zkbpp', 'unruh']) {
  testTiming(`proof: ${backend}, by witness`, {
    prepare: (secret) => [secret.subarray(0, 32), secret.subarray(32)],
    run: (secrets) => statement.prove({ secrets, backend }),
  });
}
