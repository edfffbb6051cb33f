// Proofs cross between Node and the browser, in both directions.
import { expect } from '@playwright/test';
import { Circuit, PreimageStatement } from 'pqveil/proof';
import { test } from '../support/browser/harness.js';

/** In Bristol Fashion: the AND of two bits. */
const AND = '1 3\n2 1 1\n1 1\n\n2 1 0 1 2 AND\n';
const [context, preimage] = ['a context ✓', new Uint8Array(64).fill(7)];

test.beforeEach(({ page }) => page.goto('/'));

for (const hash of ['shake256', 'rainhash'] as const) {
  test(`a preimage of ${hash}: each side verifies the other`, async ({ page }) => {
    const statement = await PreimageStatement.fromPreimage({ hash, preimage });
    const browser = await page.evaluate(
      async ({ hash, preimage, context, proof }) => {
        const statement = await window.harness.proof.PreimageStatement.fromPreimage({ hash, preimage });
        return {
          verdicts: [context, 'other'].map((context) => statement.verify({ proof, context })),
          proof: statement.prove({ preimage, context }),
        };
      },
      { hash, preimage, context, proof: statement.prove({ preimage, context }) },
    );
    expect(browser.verdicts).toEqual([true, false]);
    expect(statement.verify({ proof: browser.proof, context })).toBe(true);
  });
}

for (const backend of ['vole', 'zkbpp', 'unruh'] as const) {
  test(`a circuit under ${backend}: each side verifies the other`, async ({ page }) => {
    const statement = (await Circuit.fromBristol(AND)).statement({ inputs: ['secret', 1n], outputs: [1n] });
    const browser = await page.evaluate(
      async ({ text, backend, context, proof }) => {
        const circuit = await window.harness.proof.Circuit.fromBristol(text);
        const statement = circuit.statement({ inputs: ['secret', 1n], outputs: [1n] });
        return {
          verdicts: [context, 'other'].map((context) => statement.verify({ proof, context })),
          proof: statement.prove({ secrets: [1n], backend, context }),
        };
      },
      { text: AND, backend, context, proof: statement.prove({ secrets: [1n], backend, context }) },
    );
    expect(browser.verdicts).toEqual([true, false]);
    expect(statement.verify({ proof: browser.proof, context })).toBe(true);
  });
}
