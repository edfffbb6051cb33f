//! One batch of transfers, from the receiver's trees.

use super::trees::Tree;
use super::{DEPTH, LEAVES, TREES, encode, hash_block, missing_leaf};
use crate::flaw::Flaw;
use crate::transcript::Transcript;
use crate::{bits, gf128, hash};

/// The check's outputs, and the rows after the choices that mask them.
pub const CHECK_ROWS: usize = 144;

/// A batch in the making. Its state is public, so that a cheat can change it before it is sent.
#[derive(Clone)]
pub struct Receiver {
    salt: Vec<u8>,
    /// The message that set its trees up.
    pub setup: Vec<u8>,
    /// Each row's bit: the choices, then the mask.
    pub u: Vec<u8>,
    /// Each row's element.
    pub v: Vec<u128>,
    /// For each tree, u plus the sum of its tapes.
    pub corrections: Vec<Vec<u8>>,
    /// The defence that it expects the sender to lack.
    pub flaw: Flaw,
}

fn tape(salt: &[u8], trees: &[Tree], tree: usize, leaf: usize, length: usize) -> Vec<u8> {
    let seed = trees[tree].seeds[leaf].to_le_bytes();
    hash::indexed(128, b"ot tapes", salt, (tree * LEAVES + leaf) as u64, &seed, length)
}

/// Adds `element`, in a tree's four columns, to each row whose bit is set.
pub(super) fn add_multiple(rows: &mut [u128], bits: &[u8], tree: usize, element: usize) {
    for (row, bit) in rows.iter_mut().zip(bits::spread(bits)) {
        *row ^= (element as u128 * u128::from(bit)) << (DEPTH * tree);
    }
}

/// For every row, Σ tape·(leaf + missing leaf), in which the missing leaf's own tape has the factor zero.
fn weighted_sums(salt: &[u8], trees: &[Tree], delta: u128, length: usize) -> Vec<u128> {
    let mut rows = vec![0; 8 * length];
    for tree in 0..TREES {
        for leaf in 0..LEAVES {
            add_multiple(
                &mut rows,
                &tape(salt, trees, tree, leaf, length),
                tree,
                leaf ^ missing_leaf(delta, tree),
            );
        }
    }
    rows
}

fn transcript(setup: &[u8], salt: &[u8], corrections: &[u8], flaw: Flaw) -> Transcript {
    let mut transcript = Transcript::flawed(128, "pqveil/1/ot/extension", flaw);
    let trees = Transcript::new(128, "pqveil/1/ot/setup").append("setup", setup).digest("digest");
    transcript.append("trees", &trees).append("batch", salt).append("corrections", corrections);
    transcript
}

/// The matrix (H | I), with H\[j\]\[i\] = key\[i + j\], times one element for each row.
fn hash_rows(transcript: &Transcript, rows: &[u128]) -> Vec<u128> {
    let key = bits::unpack(&transcript.output("consistency", rows.len() / 8));
    let (hashed, mask) = rows.split_at(rows.len() - CHECK_ROWS);
    let output = |j: usize| gf128::sum((0..hashed.len()).filter(|i| key[i + j]).map(|i| hashed[i])) ^ mask[j];
    (0..CHECK_ROWS).map(output).collect()
}

impl Receiver {
    /// An honest batch for some `choices`.
    pub fn new(salt: &[u8], trees: &[Tree], setup: &[u8], choices: &[u8]) -> Self {
        let length = choices.len() + CHECK_ROWS / 8;
        let total = |tree| {
            (0..LEAVES)
                .fold(vec![0; length], |sum, leaf| bits::xor(&sum, &tape(salt, trees, tree, leaf, length)))
        };
        let u = [choices, &total(0)[choices.len()..]].concat();
        let corrections = (0..TREES).map(|tree| bits::xor(&u, &total(tree))).collect();
        Self {
            salt: salt.to_vec(),
            setup: setup.to_vec(),
            u,
            v: weighted_sums(salt, trees, 0, length),
            corrections,
            flaw: Flaw::None,
        }
    }

    fn transcript(&self) -> Transcript {
        transcript(&self.setup, &self.salt, &self.corrections.concat(), self.flaw)
    }

    /// The check's hash of one bit for each row, under the key that the present corrections give.
    pub fn hash_bits(&self, rows: &[u8]) -> Vec<u8> {
        let elements: Vec<u128> = bits::spread(rows).into_iter().map(u128::from).collect();
        bits::pack(&hash_rows(&self.transcript(), &elements).iter().map(|&sum| sum == 1).collect::<Vec<_>>())
    }

    /// The message and the pads.
    pub fn send(&self) -> (Vec<u8>, Vec<u128>) {
        let mut transcript = self.transcript();
        let (u_hash, v_hash) = (self.hash_bits(&self.u), hash_rows(&transcript, &self.v));
        transcript.append("u hash", &u_hash).append("v hash", &encode(&v_hash));
        let salt = transcript.digest("pads");
        let pads =
            (0..self.v.len() - CHECK_ROWS).map(|i| hash_block::<1>(b"ot pads ", &salt, i, self.v[i])[0]);
        ([self.corrections.concat(), u_hash, transcript.digest("check")].concat(), pads.collect())
    }
}

/// The pads of a sender that has this `flaw`, or `None` if its check fails.
pub fn sender_pads(
    salt: &[u8],
    trees: &[Tree],
    setup: &[u8],
    delta: u128,
    message: &[u8],
    flaw: Flaw,
) -> Option<Vec<u128>> {
    let (corrections, check) = message.split_at(message.len() - CHECK_ROWS / 8 - 32);
    let (u_hash, stated) = check.split_at(CHECK_ROWS / 8);
    let length = corrections.len() / TREES;
    let mut q = weighted_sums(salt, trees, delta, length);
    for (tree, correction) in corrections.chunks(length).enumerate() {
        add_multiple(&mut q, correction, tree, missing_leaf(delta, tree));
    }

    let mut transcript = transcript(setup, salt, corrections, flaw);
    let mut v_hash = hash_rows(&transcript, &q);
    v_hash.iter_mut().zip(bits::spread(u_hash)).for_each(|(row, bit)| *row ^= delta * u128::from(bit));
    transcript.append("u hash", u_hash).append("v hash", &encode(&v_hash));
    let salt = transcript.digest("pads");
    let both = |i: usize| [q[i], q[i] ^ delta].map(|row| hash_block::<1>(b"ot pads ", &salt, i, row)[0]);
    (transcript.digest("check") == stated).then(|| (0..q.len() - CHECK_ROWS).flat_map(both).collect())
}
