//! A client of `am-trusted-client` that skips the input's hash. For the unit vector x = eᵢ, the value is zero if
//! kᵢ = 0, and B times column i of A if not. Every message is well formed, so no check can see it.

use super::functions::{M, N, T, times_a, times_b};
use crate::{bits, gf3, hash};

/// The unit vector eᵢ, as packed bits.
pub fn unit_input(i: usize) -> Vec<u8> {
    bits::pack(&(0..N).map(|place| place == i).collect::<Vec<_>>())
}

/// For any inputs x, each `f = x ⊕ h₀ ⊕ h₁` and each `u = A·h₀`. `seed_pairs` are the pads of the key's bits.
pub fn mask(salt: &[u8], seed_pairs: &[u128], inputs: &[Vec<u8>]) -> (Vec<u8>, Vec<u8>) {
    let tape = |(at, seed): (usize, &u128)| {
        hash::indexed(128, b"key bits", salt, at as u64 / 2, &seed.to_le_bytes(), inputs.len().div_ceil(8))
    };
    let tapes: Vec<Vec<u8>> = seed_pairs.iter().enumerate().map(tape).collect();
    let (mut masked, mut choices) = (Vec::new(), Vec::new());
    for (item, x) in inputs.iter().enumerate() {
        let h =
            |j: usize| bits::pack(&(0..N).map(|i| bits::get(&tapes[2 * i + j], item)).collect::<Vec<_>>());
        masked.extend(bits::xor(x, &bits::xor(&h(0), &h(1))));
        choices.extend(times_a(&h(0)));
    }
    (masked, choices)
}

/// Each `y = Y + B·(p_u + u ⊙ T)`, from the choices u, their pads and the server's answers.
pub fn values(choices: &[u8], pads: &[u128], answers: &[u8]) -> Vec<Vec<u8>> {
    let items = choices.chunks(M / 8).zip(pads.chunks(M)).zip(answers.chunks(M.div_ceil(5) + T.div_ceil(5)));
    let value = |((u, pads), answer): ((&[u8], &[u128]), &[u8])| {
        let (t, y) = answer.split_at(M.div_ceil(5));
        let (t, u) = (gf3::unpack(t), bits::spread(u));
        let share: Vec<u8> = (0..M).map(|j| ((pads[j] % 3) as u8 + u[j] * t[j]) % 3).collect();
        gf3::add(&gf3::unpack(y)[..T], &times_b(&share))
    };
    items.map(value).collect()
}

/// The key, from the values of all unit vectors in order.
pub fn key_bits(values: &[Vec<u8>]) -> Vec<u8> {
    bits::pack(&values.iter().map(|y| y.iter().any(|&trit| trit != 0)).collect::<Vec<_>>())
}
