//! Figure 4 of *Improved Alternating-Moduli PRFs*, repaired, since its printed steps do not compute the PRF. It is
//! secure only against a client that follows it: one that picks its own x reads the key off bit by bit.
//!
//! When the session opens, the server receives one of two seeds for each key bit. The client expands both, to h₀ and
//! h₁, and the server its own, to g. With `f = x ⊕ h₀ ⊕ h₁`, the vectors `u = A·h₀` and `v = A·((k ⊙ f) ⊕ g)` are
//! shares of `A·(k ⊙ x)`. One transfer for each position, with u as its choice, turns them into shares mod 3.

use pqveil_primitives::Level;
use pqveil_primitives::fields::gf3::TritVector;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::{V128, xor_into};
use pqveil_primitives::symmetric::PairHasher;

use crate::blocks::conversion::{self, trit_of};
use crate::blocks::weak_prf::{
    self, BLOCK, INPUT_BITS, INPUT_BYTES, WIDTH, WIDTH_BYTES, from_slices, times_a, times_b, to_slices,
};

pub const CHOICE_BYTES: usize = WIDTH_BYTES;
pub const MASKED_BYTES: usize = INPUT_BYTES;
pub const ANSWER_BYTES: usize = weak_prf::TAIL_BYTES;

/// For each block of inputs, one slice from each key bit's seed. `batch` never repeats, or f would leak `x ⊕ x′`.
fn expand(batch: &[u8], blocks: usize, seed: impl Fn(usize) -> V128) -> Secret<V128> {
    let mut hasher = PairHasher::new(Level::One, b"key bits", batch, 2);
    let mut slices = Secret::zeroed(blocks * INPUT_BITS);
    for bit in (0..INPUT_BITS).step_by(2) {
        let mut streams = hasher.expand_blocks([bit as u64, bit as u64 + 1], [seed(bit), seed(bit + 1)]);
        for block in slices.chunks_exact_mut(INPUT_BITS) {
            let (low, high) = (streams.word(), streams.word());
            (block[bit], block[bit + 1]) = (low.zip_low64(high), low.zip_high64(high));
        }
    }
    slices
}

/// The client's first step. It appends each f, and returns each u.
pub fn mask(batch: &[u8], seed_pairs: &[V128], inputs: &[u8], message: &mut Vec<u8>) -> Secret<u8> {
    let blocks = inputs.len().div_ceil(BLOCK * INPUT_BYTES);
    let h0 = expand(batch, blocks, |bit| seed_pairs[2 * bit]);
    let mut both = expand(batch, blocks, |bit| seed_pairs[2 * bit + 1]);
    xor_into(&mut both, &h0);
    Secret::build(inputs.len() / INPUT_BYTES * WIDTH_BYTES, |choices| {
        let slices = h0.chunks_exact(INPUT_BITS).zip(both.chunks_exact(INPUT_BITS));
        for (x, (h0, both)) in inputs.chunks(BLOCK * INPUT_BYTES).zip(slices) {
            message.extend(x.iter().zip(V128::as_bytes(&from_slices(both))).map(|(x, h)| x ^ h));
            choices
                .extend(&V128::as_bytes(&from_slices(&times_a(h0)))[..x.len() / INPUT_BYTES * WIDTH_BYTES]);
        }
    })
}

/// The server's first step: a v for each f.
pub fn unmask(key: &[u8], batch: &[u8], seeds: &[V128], masked: &[u8]) -> Secret<u8> {
    let g = expand(batch, masked.len().div_ceil(BLOCK * INPUT_BYTES), |bit| seeds[bit]);
    Secret::build(masked.len() / INPUT_BYTES * WIDTH_BYTES, |v| {
        for (f, g) in masked.chunks(BLOCK * INPUT_BYTES).zip(g.chunks_exact(INPUT_BITS)) {
            let mut slices = to_slices(f, INPUT_BYTES);
            weak_prf::apply_key(key, &mut slices);
            xor_into(&mut slices, g);
            v.extend(&V128::as_bytes(&from_slices(&times_a(&slices)))[..f.len() / INPUT_BYTES * WIDTH_BYTES]);
        }
    })
}

/// Appends, for each v, `T = p₀ − p₁ + 1 + v` and `Y = B·(v − p₀)`, where p₀ and p₁ are the pads as trits.
pub fn answer(v: &[u8], pads: &[V128], message: &mut Vec<u8>) {
    for (v, pads) in v.chunks_exact(WIDTH_BYTES).zip(pads.chunks_exact(2 * WIDTH)) {
        times_b(&conversion::offer(WIDTH, v, |index| trit_of(pads[index]), message)).pack_into(message);
    }
}

/// `y = Y + B·(p_u + u ⊙ T)`, or `None` if the answer is not packed trits.
pub fn finish(u: &[u8], pads: &[V128], answer: &[u8]) -> Option<TritVector> {
    let (t, mut y) = weak_prf::read_tail(answer)?;
    y += &times_b(&conversion::correct(u, t, |j| trit_of(pads[j])));
    Some(y)
}
