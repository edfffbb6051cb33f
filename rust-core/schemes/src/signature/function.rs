//! The one-way functions, each with two fixed matrices: `A = [Ã; I]` and `B = [B̃ | I]`.
//!
//! The function is Construction 3.2 in the draft of *Symmetric Cryptography from Alternating Moduli*. Here its matrices
//! are systematic, and the same for all keys so that any can form a ring.

use std::sync::OnceLock;

use pqveil_primitives::Level;
use pqveil_primitives::fields::BitMatrix;
use pqveil_primitives::fields::gf3::{BatchTritMatrix, TritVector, random_digits};
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::{V128, transpose_blocks};
use pqveil_primitives::transcript::Transcript;

use crate::blocks::format::Scheme;

/// One bit for each of the m positions, and then padding.
pub type Plane = [V128; 4];
const PLANE_BITS: usize = 512;

/// The one-way function that a key belongs to.
pub struct KeyScheme {
    version: u8,
    id: u8,
    name: &'static str,
    /// The bits of the secret key x, n in Construction 3.2: a whole number of bytes up to 32.
    pub(super) input_bits: usize,
    /// The bits of `A·x`, m in Construction 3.2. They fit a [`Plane`].
    pub(super) width: usize,
    /// The trits of the public key y, t in Construction 3.2: a multiple of five.
    pub(super) output_trits: usize,
    /// The protocols of the transcripts that give the matrices, and a key's x.
    matrix_label: &'static str,
    pub(super) key_label: &'static str,
    matrices: OnceLock<Matrices>,
}

/// The dimensions of *Improved Alternating-Moduli PRFs and Post-Quantum Signatures*. They fall short of 128 bits.
pub static AM1: KeyScheme = KeyScheme {
    version: 1,
    id: 32,
    name: "am1",
    input_bits: 224,
    width: 450,
    output_trits: 135,
    matrix_label: "pqveil/1/sign/matrices",
    key_label: "pqveil/1/sign/key",
    matrices: OnceLock::new(),
};

/// The default, with dimensions of our own: 3ᵗ exceeds 2ⁿ, so a key has no surplus preimages for a forger to spend.
pub static AM2: KeyScheme = KeyScheme {
    version: 2,
    id: 36,
    name: "am2",
    input_bits: 192,
    width: 512,
    output_trits: 155,
    matrix_label: "pqveil/2/sign/matrices",
    key_label: "pqveil/2/sign/key",
    matrices: OnceLock::new(),
};

impl Scheme for KeyScheme {
    const ALL: &'static [&'static Self] = &[&AM2, &AM1];

    fn version(&self) -> u8 {
        self.version
    }

    fn id(&self) -> u8 {
        self.id
    }

    fn name(&self) -> &'static str {
        self.name
    }
}

struct Matrices {
    /// The random part Ã of the matrix A, above its identity.
    a: BitMatrix,
    /// The random part B̃ of the matrix B, beside its identity.
    b: BatchTritMatrix,
    /// B times each constant vector, packed, one after another.
    constant_images: Vec<u8>,
}

impl Matrices {
    /// Both streams go column by column.
    fn expand(scheme: &KeyScheme) -> Self {
        let streams = Transcript::new(Level::One, scheme.matrix_label);
        let (mut stream, rows) = (streams.output("A"), scheme.width - scheme.input_bits);
        let mut columns = vec![V128::ZERO; 4 * 256];
        for column in V128::as_bytes_mut(&mut columns).chunks_exact_mut(64).take(scheme.input_bits) {
            stream.squeeze(&mut column[..rows.div_ceil(8)]);
        }
        let padded_rows = transpose_blocks(&columns, 4);
        let mut a = Vec::new();
        for row in V128::as_bytes(&padded_rows).chunks_exact(32).take(rows) {
            a.extend_from_slice(&row[..scheme.input_bytes()]);
        }

        let random_columns = scheme.width - scheme.output_trits;
        let b = BatchTritMatrix::new(scheme.output_trits, random_columns, random_digits(streams.output("B")));
        let mut matrices =
            Self { a: BitMatrix::new(scheme.input_bytes(), a), b, constant_images: Vec::new() };
        let ones = TritVector::from_bits(scheme.width, &[0xff; PLANE_BITS / 8]);
        let (step, mut image) =
            (matrices.times_b(scheme, &[&ones]).remove(0), TritVector::zeroed(scheme.output_trits));
        for _ in 0..3 {
            image.pack_into(&mut matrices.constant_images);
            image += &step;
        }
        matrices
    }

    fn times_b(&self, scheme: &KeyScheme, vectors: &[&TritVector]) -> Vec<TritVector> {
        let mut products = self.b.times(vectors);
        for (product, w) in products.iter_mut().zip(vectors) {
            *product += &w.slice(scheme.width - scheme.output_trits, scheme.output_trits);
        }
        products
    }
}

impl KeyScheme {
    pub(super) fn input_bytes(&self) -> usize {
        self.input_bits / 8
    }

    pub(super) fn width_bytes(&self) -> usize {
        self.width.div_ceil(8)
    }

    pub(super) fn output_bytes(&self) -> usize {
        TritVector::packed_bytes(self.output_trits)
    }

    fn matrices(&self) -> &Matrices {
        self.matrices.get_or_init(|| Matrices::expand(self))
    }

    /// B times the vectors of all zeros, all ones and all twos, packed.
    pub(super) fn constant_images(&self) -> impl Iterator<Item = &[u8]> {
        self.matrices().constant_images.chunks_exact(self.output_bytes())
    }

    /// `A·x mod 2` for each x, padded with zeros.
    pub(super) fn times_a(&self, inputs: &[&[u8]]) -> Secret<Plane> {
        Secret::build(inputs.len(), |products| {
            for inputs in inputs.chunks(128) {
                let mut rows = Secret::zeroed(2 * 128);
                for (row, x) in V128::as_bytes_mut(&mut rows).chunks_exact_mut(32).zip(inputs) {
                    row[..x.len()].copy_from_slice(x);
                }
                let x = &transpose_blocks(&rows, 2)[..self.input_bits];
                let padding = vec![V128::ZERO; PLANE_BITS - self.width];
                let slices = Secret::concat(&[&self.matrices().a.times(x, |a, b| a ^ b), x, &padding]);
                products.extend_from_slice(&transpose_blocks(&slices, 1).as_chunks().0[..inputs.len()]);
            }
        })
    }

    /// `B·w mod 3`, for the w at the start of each vector.
    pub(super) fn times_b(&self, vectors: &[&TritVector]) -> Vec<TritVector> {
        self.matrices().times_b(self, vectors)
    }
}
