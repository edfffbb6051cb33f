//! The one-way function, with its two fixed matrices: `A = [Ã; I]` and `B = [B̃ | I]`.

use std::sync::LazyLock;

use pqveil_primitives::Level;
use pqveil_primitives::codec::bits;
use pqveil_primitives::fields::gf3::{TritMatrix, TritVector, random_digits};
use pqveil_primitives::secret::{Secret, bit_mask};
use pqveil_primitives::simd::V128;
use pqveil_primitives::transcript::Transcript;

/// n: the bits of x.
pub const INPUT_BITS: usize = 224;
/// m: the bits of `A·x`.
pub const WIDTH: usize = 450;
/// t: the trits of y.
pub const OUTPUT_TRITS: usize = 135;

pub const INPUT_BYTES: usize = INPUT_BITS / 8;
pub const WIDTH_BYTES: usize = WIDTH.div_ceil(8);
pub const OUTPUT_BYTES: usize = TritVector::packed_bytes(OUTPUT_TRITS);

type Column = [V128; WIDTH.div_ceil(128)];

fn matrices() -> Transcript {
    Transcript::new(Level::One, "pqveil/1/sign/matrices")
}

static A_COLUMNS: LazyLock<Vec<Column>> = LazyLock::new(|| {
    const RANDOM_ROWS: usize = WIDTH - INPUT_BITS;
    let mut stream = matrices().output("A");
    let column = |index: usize| {
        let mut column = Column::default();
        let bytes = V128::as_bytes_mut(&mut column);
        stream.squeeze(&mut bytes[..RANDOM_ROWS.div_ceil(8)]);
        bits::clear_padding(&mut bytes[..RANDOM_ROWS.div_ceil(8)], RANDOM_ROWS);
        bytes[(RANDOM_ROWS + index) / 8] |= 1 << ((RANDOM_ROWS + index) % 8);
        column
    };
    (0..INPUT_BITS).map(column).collect()
});

static B: LazyLock<TritMatrix> = LazyLock::new(|| {
    let mut digits = random_digits(matrices().output("B"));
    TritMatrix::from_columns(OUTPUT_TRITS, WIDTH, |index| match index.checked_sub(WIDTH - OUTPUT_TRITS) {
        Some(one) => TritVector::from_fn(OUTPUT_TRITS, |row| u8::from(row == one)),
        None => TritVector::from_fn(OUTPUT_TRITS, |_| digits()),
    })
});

/// `A·x mod 2`, for the x at the start of `bytes`.
pub fn times_a(bytes: &[u8]) -> Secret<u8> {
    let mut sum = Column::default();
    for (index, column) in A_COLUMNS.iter().enumerate() {
        let mask = bit_mask(bytes, index);
        sum = core::array::from_fn(|i| sum[i] ^ (column[i] & mask));
    }
    Secret::copy_of(&V128::as_bytes(&sum)[..WIDTH_BYTES])
}

/// `B·w mod 3`.
pub fn times_b(w: &TritVector) -> TritVector {
    B.times(w)
}

pub fn evaluate(x: &[u8]) -> TritVector {
    times_b(&TritVector::from_bits(WIDTH, &times_a(x)))
}
