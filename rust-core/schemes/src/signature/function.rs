//! The one-way function, with its two fixed matrices: `A = [Ã; I]` and `B = [B̃ | I]`.

use std::sync::LazyLock;

use pqveil_primitives::Level;
use pqveil_primitives::fields::BitMatrix;
use pqveil_primitives::fields::gf3::{BatchTritMatrix, TritVector, random_digits};
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::{V128, transpose_blocks};
use pqveil_primitives::transcript::Transcript;

/// n: the bits of x.
pub const INPUT_BITS: usize = 224;
/// m: the bits of `A·x`.
pub const WIDTH: usize = 450;
/// t: the trits of y.
pub const OUTPUT_TRITS: usize = 135;

pub const INPUT_BYTES: usize = INPUT_BITS / 8;
pub const OUTPUT_BYTES: usize = TritVector::packed_bytes(OUTPUT_TRITS);

/// One bit for each of the m positions, and then padding.
pub type Plane = [V128; 4];

fn matrices() -> Transcript {
    Transcript::new(Level::One, "pqveil/1/sign/matrices")
}

/// The rows of Ã.
const RANDOM_ROWS: usize = WIDTH - INPUT_BITS;

/// Ã. Its stream goes column by column.
static A: LazyLock<BitMatrix> = LazyLock::new(|| {
    let mut stream = matrices().output("A");
    let mut columns = vec![V128::ZERO; 2 * 256];
    for column in V128::as_bytes_mut(&mut columns).chunks_exact_mut(32).take(INPUT_BITS) {
        stream.squeeze(&mut column[..RANDOM_ROWS.div_ceil(8)]);
    }
    BitMatrix::new(32, V128::as_bytes(&transpose_blocks(&columns, 2)[..2 * RANDOM_ROWS]).to_vec())
});

/// B̃.
static B: LazyLock<BatchTritMatrix> = LazyLock::new(|| {
    BatchTritMatrix::new(OUTPUT_TRITS, WIDTH - OUTPUT_TRITS, random_digits(matrices().output("B")))
});

/// `A·x mod 2` for each x, padded with zeros.
pub fn times_a(inputs: &[&[u8]]) -> Secret<Plane> {
    Secret::build(inputs.len(), |products| {
        for inputs in inputs.chunks(128) {
            let mut rows = Secret::zeroed(2 * 128);
            for (row, x) in V128::as_bytes_mut(&mut rows).chunks_exact_mut(32).zip(inputs) {
                row[..INPUT_BYTES].copy_from_slice(x);
            }
            let x = transpose_blocks(&rows, 2);
            let slices =
                Secret::concat(&[&A.times(&x, |a, b| a ^ b), &x[..INPUT_BITS], &[V128::ZERO; 512 - WIDTH]]);
            products.extend_from_slice(&transpose_blocks(&slices, 1).as_chunks().0[..inputs.len()]);
        }
    })
}

/// `B·w mod 3`, for the w at the start of each vector.
pub fn times_b(vectors: &[&TritVector]) -> Vec<TritVector> {
    let mut products = B.times(vectors);
    for (product, w) in products.iter_mut().zip(vectors) {
        *product += &w.slice(WIDTH - OUTPUT_TRITS, OUTPUT_TRITS);
    }
    products
}
