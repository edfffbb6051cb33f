//! The proof that the selector e is a unit vector, so that `Σ e_j y_j` is a member's key.
//!
//! For random r in GF(3⁴⁹), `(Σ e_j r_j)² = Σ e_j r_j²` holds only for a unit vector or zero, and `Σ e_j = 1` rules
//! zero out. The parties square with a random a and `c = a²`, by publishing `d = Σ e_j r_j + a`.
//!
//! This is our own, and has had no outside analysis. Section 5.1 of *Improved Alternating-Moduli PRFs* shares a
//! quotient polynomial instead.

use pqveil_primitives::Level;
use pqveil_primitives::fields::gf3::{Gf3Pow49, SAMPLED_WORDS, TritMatrix, TritVector, Trits, sample_trits};
use pqveil_primitives::simd::V128;
use pqveil_primitives::symmetric::PairHasher;

pub const DEGREE: usize = Gf3Pow49::DEGREE;

/// A share's trits after t: c, e and a, in that order, since a alone has no correction.
pub struct Selector {
    c: TritVector,
    pub e: TritVector,
    pub a: TritVector,
}

impl Selector {
    /// Of a share whose t has `width` trits.
    pub fn of(share: &TritVector, width: usize) -> Self {
        let members = share.length() - width - 2 * DEGREE;
        Self {
            c: share.slice(width, DEGREE),
            e: share.slice(width + DEGREE, members),
            a: share.slice(width + DEGREE + members, DEGREE),
        }
    }
}

/// One repetition's r_j, and their squares, as columns.
pub struct Weights {
    r: TritMatrix,
    squares: TritMatrix,
}

impl Weights {
    /// Each run of 64 members has a stream of its own. Word i of its trits is their coefficients of zⁱ.
    pub fn new(seed: &[u8], members: usize) -> Self {
        let mut hasher = PairHasher::new(Level::One, b"weights ", seed, 0);
        let mut weights =
            Self { r: TritMatrix::zeroed(DEGREE, members), squares: TritMatrix::zeroed(DEGREE, members) };
        for block in 0..members.div_ceil(128) {
            hasher.hash([0, 1].map(|half| (2 * block + half) as u64), |_| V128::ZERO);
            let mut streams = hasher.output();
            let mut r = [Trits::default(); DEGREE];
            for rows in r.chunks_mut(SAMPLED_WORDS) {
                rows.copy_from_slice(&sample_trits(|| streams.word())[..rows.len()]);
            }
            for (row, square) in Gf3Pow49::square_each(&r).into_iter().enumerate() {
                weights.r.set_block(row, block, r[row]);
                weights.squares.set_block(row, block, square);
            }
        }
        weights
    }

    /// The masked sum `Σ e_j r_j + a`, which for the witness is d.
    pub fn masked_sum(&self, selector: &Selector) -> TritVector {
        let mut sum = self.r.times(&selector.e);
        sum += &selector.a;
        sum
    }

    /// A share's three values to check: `Σ e_j`, `Σ e_j r_j + a` and `c − 2d·a − Σ e_j r_j²`.
    pub fn message(&self, d: &TritVector, selector: &Selector) -> TritVector {
        // −2 is 1.
        let mut squared = Gf3Pow49::mul(d, &selector.a);
        squared += &selector.c;
        squared -= &self.squares.times(&selector.e);
        TritVector::concat(&[
            &TritVector::from_fn(1, |_| selector.e.sum()),
            &self.masked_sum(selector),
            &squared,
        ])
    }
}

/// What the parts of [`Weights::message`] sum to: 1, d and −d².
pub fn expected(d: &TritVector) -> TritVector {
    let mut minus_square = Gf3Pow49::mul(d, d);
    minus_square.negate();
    TritVector::concat(&[&TritVector::from_fn(1, |_| 1), d, &minus_square])
}
