use pqveil_primitives::fields::{BinaryField, Gf128, Gf512};
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::xor_into;
use pqveil_primitives::symmetric::rain;

use super::{Batch, HashGadget};

/// RainHash. Its trace is each round's inverse y, and the check is `x·y = 1`, which no y passes if x is zero.
pub struct Rain;

fn lift(keys: &[Gf128]) -> Gf512 {
    Gf512(core::array::from_fn(|i| Gf128::combine_bits(&keys[128 * i..][..128])))
}

impl HashGadget<Gf128> for Rain {
    const DEGREE: usize = 2;

    fn trace_bytes(_: usize) -> usize {
        rain::TRACE_BYTES
    }

    fn evaluate(&self, input: &[u8], trace: &mut Vec<u8>) -> Secret<u8> {
        rain::hash(input, trace)
    }

    fn constrain(&self, input: &[Gf128], trace: &[Gf128], batch: &mut Batch<Gf128>) -> Secret<Gf128> {
        let mut state = Secret::copy_of(input);
        for (round, inverse) in rain::ROUNDS.iter().zip(trace.chunks(8 * rain::BYTES)) {
            xor_into(&mut state, &batch.keys_of(&round.constant));
            let Gf512(mut product) = lift(&state) * lift(inverse);
            product[0] ^= batch.delta_power(2);
            product.into_iter().for_each(|coefficient| batch.add(coefficient));
            state = round.matrix.times(inverse, |a, b| a ^ b);
        }
        xor_into(&mut state, input);
        state
    }
}
