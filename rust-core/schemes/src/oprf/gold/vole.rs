//! Commitments mod p from punctured trees, as in *SoftSpokenOT*, with a check that every tree holds the same values.
//!
//! The trees' *owner* commits to a value u in each row, and has a *tag* e for it in each tree. The *holder* lacks leaf d of
//! that tree, its secret digit, and gets the *key* e + d·u. Tags and keys are kept tree by tree.

use pqveil_primitives::Level;
use pqveil_primitives::fields::{Fp384, ProductSum};
use pqveil_primitives::secret::{Secret, equal};
use pqveil_primitives::simd::V128;
use pqveil_primitives::symmetric::Sponge;
use pqveil_primitives::transcript::Transcript;

use super::messages::{Batch, history, put};
use super::tapes::{DEPTH, LEAVES, Tapes};
use crate::blocks::ot::punctured::Forest;

const DIGEST_BYTES: usize = Level::One.digest_bytes();
/// What follows the corrections: the values' combination, and a digest of the tags' ones.
const CHECK_BYTES: usize = Fp384::BYTES + DIGEST_BYTES;

/// One of a batch's two directions.
pub struct Vole {
    pub forest: Forest,
    /// The purposes of its salts.
    trees: &'static str,
    tapes: &'static str,
}

/// The client owns these trees. The server's 516 bits of digits hide its key of 384, even if some are guessed.
pub const A: Vole =
    Vole { forest: Forest { depth: DEPTH, trees: 86 }, trees: "gold A trees", tapes: "gold A tapes" };
/// The server owns these. The client's digits make up Δ, which a false proof must guess.
pub const B: Vole =
    Vole { forest: Forest { depth: DEPTH, trees: 8 }, trees: "gold B trees", tapes: "gold B tapes" };

/// One side's result.
pub struct Committed {
    /// The owner's tags, or the holder's keys.
    pub by_tree: Secret<Fp384>,
    /// A digest of the whole message.
    pub history: Vec<u8>,
}

/// The holder's choices in the transfers, which give it every leaf but those that its `digits` name.
pub fn choices(digits: &[u8]) -> Secret<u8> {
    Secret::from_fn(digits.len(), |at| !digits[at])
}

/// The number of the leaf that a tree's holder lacks.
pub fn digit(digits: &[u8], tree: usize) -> i32 {
    (0..DEPTH)
        .map(|level| (level, tree * DEPTH + level))
        .map(|(level, bit)| i32::from(digits[bit / 8] >> (bit % 8) & 1) << level)
        .sum()
}

/// The check's coefficients. They hash the last row too, which masks the others and has the coefficient 1.
fn coefficients(transcript: &Transcript, values: usize) -> Secret<Fp384> {
    Secret::concat(&[&Fp384::sample(&mut transcript.output("eta"), values), &[Fp384::ONE]])
}

fn check_digest(transcript: &Transcript, total: &[u8], tags: &[Fp384]) -> Vec<u8> {
    transcript.fork().append("total", total).append("tags", &Fp384::encode_all(tags)).digest("check")
}

impl Vole {
    pub const fn digit_bytes(&self) -> usize {
        (self.forest.trees * DEPTH).div_ceil(8)
    }

    const fn element_bytes(&self, values: usize) -> usize {
        (self.forest.trees * (values + 1) + 1) * Fp384::BYTES
    }

    /// The length of a commitment to this many values, with its trees.
    pub const fn message_bytes(&self, values: usize) -> usize {
        self.forest.setup_bytes() + self.element_bytes(values) + DIGEST_BYTES
    }

    /// Whether every element is below p, in the commitment that ends a `message`.
    pub fn is_well_formed(&self, message: &[u8], values: usize) -> bool {
        let end = message.len() - DIGEST_BYTES;
        Fp384::are_canonical(&message[end - self.element_bytes(values)..end])
    }

    /// Appends the owner's trees, and returns their seeds.
    pub fn grow(
        &self,
        batch: &Batch,
        pads: &[V128],
        coins: &mut Sponge,
        message: &mut Vec<u8>,
    ) -> Secret<V128> {
        self.forest.grow(&batch.salt(self.trees), pads, coins, message)
    }

    /// Ends a `message` with the commitment to some `values`.
    pub fn commit(
        &self,
        batch: &Batch,
        seeds: &[V128],
        values: &[Fp384],
        coins: &mut Sponge,
        message: &mut Vec<u8>,
    ) -> Committed {
        let rows = Secret::concat(&[values, &Fp384::sample(coins, 1)]);
        let mut tapes = Tapes::new(&batch.salt(self.tapes));
        let (mut sums, mut tags) =
            (Secret::zeroed(rows.len()), Secret::zeroed(self.forest.trees * rows.len()));
        for (tree, tags) in tags.chunks_exact_mut(rows.len()).enumerate() {
            tapes.fold(tree, seeds, &mut sums, tags);
            rows.iter().zip(sums.iter()).for_each(|(&value, &sum)| put(message, &[value - sum]));
        }

        let (transcript, check_start) = (batch.transcript(&[], message), message.len());
        let eta = coefficients(&transcript, values.len());
        put(message, &[Fp384::dot(&eta, &rows)]);
        let combined =
            Secret::from_fn(self.forest.trees, |tree| Fp384::dot(&eta, &tags[tree * rows.len()..]));
        message.extend(check_digest(&transcript, &message[check_start..], &combined));
        Committed { by_tree: tags, history: history(transcript, &message[check_start..]) }
    }

    /// Takes the commitment that ends a `message`; `None` if the owner was inconsistent, which may have leaked digits.
    pub fn hold(
        &self,
        batch: &Batch,
        digits: &[u8],
        pads: &[V128],
        values: usize,
        message: &[u8],
    ) -> Option<Committed> {
        let (hashed, check) = message.split_at(message.len() - CHECK_BYTES);
        let (trees, corrections) =
            hashed[message.len() - self.message_bytes(values)..].split_at(self.forest.setup_bytes());
        let seeds = self.forest.regrow(&batch.salt(self.trees), digits, pads, trees)?;

        let (rows, mut tapes) = (values + 1, Tapes::new(&batch.salt(self.tapes)));
        let (mut sums, mut keys) = (Secret::zeroed(rows), Secret::zeroed(self.forest.trees * rows));
        let mut corrections = corrections.chunks_exact(Fp384::BYTES);
        for (tree, keys) in keys.chunks_exact_mut(rows).enumerate() {
            tapes.fold(tree, &seeds, &mut sums, keys);
            // The missing leaf's meaningless tape has the coefficient d − d.
            let digit = digit(digits, tree);
            for ((key, &sum), correction) in keys.iter_mut().zip(sums.iter()).zip(&mut corrections) {
                *key = (sum + Fp384::from_bytes(correction)).scale_add(digit, *key);
            }
        }

        let (transcript, (total, stated)) = (batch.transcript(&[], hashed), check.split_at(Fp384::BYTES));
        let eta = coefficients(&transcript, values);
        let combined = Secret::from_fn(self.forest.trees, |tree| {
            Fp384::from_bytes(total).scale_add(-digit(digits, tree), Fp384::dot(&eta, &keys[tree * rows..]))
        });
        equal(&check_digest(&transcript, total, &combined), stated)
            .then(|| Committed { by_tree: keys, history: history(transcript, check) })
    }
}

/// The weights λ of [`A`]'s trees. The server draws their `seed` only after the client has committed.
pub fn weights(seed: &[u8]) -> Secret<Fp384> {
    let mut transcript = Transcript::new(Level::One, "pqveil/1/oprf/gold/weights");
    Fp384::sample(&mut transcript.append("seed", seed).output("lambda"), A.forest.trees)
}

/// For each of [`A`]'s values, Σ λₜ·(its tag or key in tree t).
pub fn weighted(weights: &[Fp384], by_tree: &[Fp384]) -> Secret<Fp384> {
    let rows = by_tree.len() / weights.len();
    Secret::from_fn(rows - 1, |row| {
        let mut sum = ProductSum::default();
        weights.iter().enumerate().for_each(|(tree, weight)| sum.add(weight, &by_tree[tree * rows + row]));
        sum.total()
    })
}

/// For each of [`B`]'s values, Σ 64ᵗ·(its tag or key in tree t). A key is then the tag plus Δ times the value.
pub fn in_radix(by_tree: &[Fp384]) -> Secret<Fp384> {
    let rows = by_tree.len() / B.forest.trees;
    Secret::from_fn(rows - 1, |row| {
        by_tree.chunks_exact(rows).rfold(Fp384::ZERO, |sum, tree| sum.scale_add(LEAVES as i32, tree[row]))
    })
}
