//! From a shared string of bits to shares of the same string mod 3: with a transfer for each bit, or by garbling.
//!
//! These are the changes of modulus in Figures 4 and 5 of *Improved Alternating-Moduli PRFs and Post-Quantum
//! Signatures*. Figure 4's message is repaired, and each of Figure 5's hashes is tweaked.

use pqveil_primitives::Level;
use pqveil_primitives::fields::gf3::{TritVector, Trits};
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::V128;
use pqveil_primitives::symmetric::PairHasher;

/// A trit from 128 random bits: their value mod 3, which is within 2⁻¹²⁸ of uniform.
#[inline(always)]
pub fn trit_of(bits: V128) -> u8 {
    let even = V128::splat64(0x5555_5555_5555_5555);
    Trits { ones: bits & even, twos: bits.and_not(even) }.sum()
}

/// The share of the transfers' sender, whose bits are v: `v − p₀`. It appends `T = p₀ − p₁ + 1 + v`.
///
/// Position j's pads, as trits, are at 2j and 2j + 1.
#[inline]
pub fn offer(length: usize, v: &[u8], pad: impl Fn(usize) -> u8, message: &mut Vec<u8>) -> TritVector {
    let [mut t, p1] = [0, 1].map(|choice| TritVector::from_fn(length, |j| pad(2 * j + choice)));
    let mut share = TritVector::from_bits(length, v);
    share -= &t;
    // p₀ + v = (v − p₀) − p₀.
    t.negate();
    t += &share;
    t -= &p1;
    t += &ones(length);
    t.pack_into(message);
    share
}

/// The share of the receiver, which chose by its bits u: `p_u + u ⊙ T`.
#[inline]
pub fn correct(u: &[u8], mut t: TritVector, pad: impl Fn(usize) -> u8) -> TritVector {
    t.keep_where(u);
    t += &TritVector::from_fn(t.length(), pad);
    t
}

fn ones(length: usize) -> TritVector {
    TritVector::from_words(length, |_| V128::from_words(u64::MAX, 0))
}

/// Labels' colours, which are their low bits.
fn colours(labels: &[V128]) -> Secret<u8> {
    Secret::from_fn(labels.len() / 8, |byte| {
        (0..8).fold(0, |bits, i| bits | (labels[8 * byte + i].words()[0] as u8 & 1) << i)
    })
}

/// One evaluation's gates from labels mod 2, a multiple of eight of them, to shares mod 3.
pub struct GarbledGates {
    hasher: PairHasher,
    first_index: u64,
}

impl GarbledGates {
    /// Each hash is tweaked by the `run`, the evaluation's number and the gate.
    pub fn new(run: &[u8], evaluation: usize) -> Self {
        Self {
            hasher: PairHasher::new(Level::One, b"am trit ", run, 2),
            first_index: (evaluation as u64) << 32,
        }
    }

    /// Hashes each position's label to a trit, as H does in Figure 5.
    fn hash(&mut self, length: usize, label: impl Fn(usize) -> V128) -> Secret<u8> {
        let mut trits = Secret::zeroed(length);
        for (even, pair) in (0..).step_by(2).zip(trits.as_chunks_mut().0) {
            let index = self.first_index + even as u64;
            *pair = self.hasher.hash_blocks([index, index + 1], [label(even), label(even + 1)]).map(trit_of);
        }
        trits
    }

    /// The garbler's share. The colours are XOR shares of the bits, and the labels in their order stand in for pads.
    pub fn garble(&mut self, zero_labels: &[V128], delta: V128, message: &mut Vec<u8>) -> TritVector {
        let length = zero_labels.len();
        let first = |j: usize| zero_labels[j] ^ (delta & zero_labels[j].low_bit_mask());
        let pads = [self.hash(length, first), self.hash(length, |j| first(j) ^ delta)];
        offer(length, &colours(zero_labels), |index| pads[index % 2][index / 2], message)
    }

    /// The evaluator's share, given what the garbler appended.
    pub fn evaluate(&mut self, labels: &[V128], table: TritVector) -> TritVector {
        let pads = self.hash(labels.len(), |j| labels[j]);
        correct(&colours(labels), table, |j| pads[j])
    }
}
