//! `F(k, x) = B·(A·(k ⊙ x) mod 2) mod 3` at (n, m, t) = (1024, 256, 81), for 128 inputs at a time.
//!
//! A *slice* is one bit of each of 128 inputs, so a product with A is additions of whole vectors.
//!
//! This is Definition 3.1 of *Improved Alternating-Moduli PRFs and Post-Quantum Signatures*, with 1024 key bits in
//! place of its 512, which inputs of low weight bring below level 1.

use std::sync::LazyLock;

use pqveil_primitives::Level;
use pqveil_primitives::fields::BitMatrix;
use pqveil_primitives::fields::gf3::{TritMatrix, TritVector, random_digits};
use pqveil_primitives::secret::{Secret, bit_mask};
use pqveil_primitives::simd::{V128, transpose_blocks};
use pqveil_primitives::transcript::Transcript;

/// The bits of a key and of an input, n in Definition 3.1.
pub const INPUT_BITS: usize = 1024;
pub const INPUT_BYTES: usize = INPUT_BITS / 8;
/// The bits of `A·(k ⊙ x)`, which are then read as trits: m in Definition 3.1.
pub const WIDTH: usize = 256;
pub const WIDTH_BYTES: usize = WIDTH / 8;
/// The trits of a value, t in Definition 3.1.
pub const OUTPUT_TRITS: usize = 81;
pub const VALUE_BYTES: usize = TritVector::packed_bytes(OUTPUT_TRITS);
/// The inputs in a slice.
pub const BLOCK: usize = 128;

pub fn matrices() -> Transcript {
    Transcript::new(Level::One, "pqveil/1/oprf/matrices")
}

static A: LazyLock<BitMatrix> =
    LazyLock::new(|| BitMatrix::new(INPUT_BYTES, matrices().output("A").bytes(WIDTH * INPUT_BYTES)));

static B: LazyLock<TritMatrix> = LazyLock::new(|| {
    let mut digits = random_digits(matrices().output("B"));
    TritMatrix::from_columns(OUTPUT_TRITS, WIDTH, |_| TritVector::from_fn(OUTPUT_TRITS, |_| digits()))
});

/// A times 1024 slices, or 1024 labels.
pub fn times_a(column: &[V128]) -> Secret<V128> {
    A.times(column, |a, b| a ^ b)
}

pub fn times_b(w: &TritVector) -> TritVector {
    B.times(w)
}

/// The slices of up to 128 strings of `length` bytes, a multiple of 16.
pub fn to_slices(strings: &[u8], length: usize) -> Secret<V128> {
    let mut rows = Secret::zeroed(BLOCK * length / 16);
    V128::as_bytes_mut(&mut rows)[..strings.len()].copy_from_slice(strings);
    transpose_blocks(&rows, length / 16)
}

/// The 128 strings in some slices, one after another.
pub fn from_slices(slices: &[V128]) -> Secret<V128> {
    transpose_blocks(slices, 1)
}

/// Multiplies each input by the key, bit by bit and in place: `k ⊙ x`.
pub fn apply_key(key: &[u8], slices: &mut [V128]) {
    slices.iter_mut().enumerate().for_each(|(bit, slice)| *slice = *slice & bit_mask(key, bit));
}

/// Appends the packed values of the first `count` inputs in some slices.
pub fn evaluate_slices(key: &[u8], slices: &mut [V128], count: usize, values: &mut Vec<u8>) {
    apply_key(key, slices);
    for w in V128::as_bytes(&from_slices(&times_a(slices))).chunks_exact(WIDTH_BYTES).take(count) {
        times_b(&TritVector::from_bits(WIDTH, w)).pack_into(values);
    }
}

/// The packed value of each input.
pub fn evaluate(key: &[u8], inputs: &[u8]) -> Secret<u8> {
    Secret::build(inputs.len() / INPUT_BYTES * VALUE_BYTES, |values| {
        for block in inputs.chunks(BLOCK * INPUT_BYTES) {
            evaluate_slices(key, &mut to_slices(block, INPUT_BYTES), block.len() / INPUT_BYTES, values);
        }
    })
}

/// Reads the 256 trits and the 81 that end an answer in both alternating-moduli modes.
pub fn read_tail(bytes: &[u8]) -> Option<(TritVector, TritVector)> {
    let (per_position, share) = bytes.split_at(TritVector::packed_bytes(WIDTH));
    TritVector::unpack(WIDTH, per_position).zip(TritVector::unpack(OUTPUT_TRITS, share))
}

/// The length of that ending.
pub const TAIL_BYTES: usize = TritVector::packed_bytes(WIDTH) + VALUE_BYTES;
