import { CircuitBuilder, PreimageStatement } from 'pqveil/proof';

export async function specimens() {
  const builder = new CircuitBuilder();
  builder.output(builder.and(builder.input(1), builder.input(1)));
  const circuit = await builder.build();
  const statement = circuit.statement({ inputs: ['secret', 1n], outputs: [1n] });
  return [builder, circuit, statement, await PreimageStatement.fromPreimage({ preimage: 'text' })];
}
