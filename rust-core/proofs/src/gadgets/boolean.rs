//! Any Boolean circuit, as constraints of degree 2. Its trace is the result of each AND gate.

use pqveil_primitives::boolean::{Circuit, Gates};
use pqveil_primitives::fields::BinaryField;
use pqveil_primitives::secret::Secret;

use super::Batch;

/// The degree of the constraints.
pub const DEGREE: usize = 2;

struct Keys<'a, F: BinaryField> {
    delta: F,
    trace: &'a [F],
    products: Secret<F>,
    position: usize,
}

impl<F: BinaryField> Gates for Keys<'_, F> {
    type Wire = F;

    #[inline(always)]
    fn one(&self) -> F {
        self.delta
    }

    #[inline(always)]
    fn and(&mut self, a: F, b: F) -> F {
        self.products[self.position] = a * b;
        self.position += 1;
        self.trace[self.position - 1]
    }
}

/// Adds `a·b + Δ·c` for each AND gate, and returns the keys of the output.
pub fn constrain<F: BinaryField>(
    circuit: &impl Circuit,
    input: &[F],
    trace: &[F],
    batch: &mut Batch<F>,
) -> Secret<F> {
    let mut keys =
        Keys { delta: batch.delta, trace, products: Secret::zeroed(circuit.and_gates()), position: 0 };
    let output = circuit.evaluate(&mut keys, input);
    // As in `Batch::add_bits`, λ gates share a coefficient. They share the product with Δ too.
    for (products, results) in keys.products.chunks(F::LEVEL.bits()).zip(trace.chunks(F::LEVEL.bits())) {
        batch.add(F::combine_bits(products) ^ (F::combine_bits(&results[..products.len()]) * keys.delta));
    }
    output
}
