//! The proof system of *Improved Non-Interactive Zero Knowledge with Applications to Post-Quantum Signatures* (Katz,
//! Kolesnikov and Wang): MPC-in-the-head with preprocessing, checked by cut and choose. The steps are those of Figure 3
//! in the draft of *Symmetric Cryptography from Alternating Moduli*.
//!
//! The prover commits to M *instances* of a protocol among N parties. The challenge picks τ of them, whose online
//! phase the verifier runs with one party hidden. For the others it gets every seed, and redoes the preprocessing.
//! A party is a leaf of the one seed tree, and an instance is one of its repetitions.
//!
//! Unlike in that figure, every hash is salted, the correction belongs to no party, the hidden party's message is
//! derived and not sent, and an opening has a fixed length. `docs/security.md` gives the reasons.

mod challenge;
mod merkle;
mod prover;
mod verifier;

pub use prover::prove;
pub use verifier::verify;

use pqveil_primitives::Level;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::V128;
use pqveil_primitives::transcript::Transcript;

use crate::leaves::Leaves;
use crate::{SALT_BYTES, Shape};

/// The dimensions of a proof.
#[derive(Clone, Copy, Debug)]
pub struct Params {
    /// The security level, which fixes the lengths of seeds and digests.
    pub level: Level,
    /// An instance has N = 2^`depth` parties: more make a shorter, slower proof.
    pub depth: usize,
    /// The instances that the prover commits to, M in Figure 3.
    pub instances: usize,
    /// The instances whose online phase is checked, τ in Figure 3. Each adds to the proof's length.
    pub online_instances: usize,
    /// The room for the seeds and the Merkle path, in units of λ bits. A challenge that needs more is drawn again.
    pub room: usize,
}

impl Params {
    fn shape(&self) -> Shape {
        Shape {
            level: self.level,
            repetitions: self.instances,
            depth: self.depth,
            zero_bits: 0,
            opened_nodes: self.room,
        }
    }

    /// The length of every proof for a protocol.
    pub fn proof_bytes(&self, protocol: &impl Protocol) -> usize {
        let instance = self.level.digest_bytes() + protocol.correction_bytes() + protocol.witness_bytes();
        SALT_BYTES
            + self.level.digest_bytes()
            + size_of::<u32>()
            + self.online_instances * instance
            + self.room * self.level.bytes()
    }
}

/// An N-party protocol with preprocessing that checks a witness. Any N − 1 parties learn nothing from it.
pub trait Protocol {
    /// What one party draws from its tape.
    type Share;

    /// The length of the witness, masked or not.
    fn witness_bytes(&self) -> usize;
    /// The length of a correction.
    fn correction_bytes(&self) -> usize;
    /// The length of a tape.
    fn tape_words(&self) -> usize;
    /// The shares of two parties.
    fn draw(&self, tapes: &mut [V128]) -> [Self::Share; 2];
    /// The value that turns random shares into correlated ones.
    fn correction(&self, shares: &[Self::Share]) -> Secret<u8>;
    /// The online phase's public input.
    fn mask(&self, shares: &[Self::Share], witness: &[u8]) -> Secret<u8>;
    /// Every party's messages, or `None` if `correction` is not well formed.
    ///
    /// A `hidden` party's share is meaningless, and its messages are those that make the protocol accept.
    fn run(
        &self,
        shares: &[Self::Share],
        correction: &[u8],
        masked: &[u8],
        hidden: Option<usize>,
    ) -> Option<Secret<u8>>;
}

fn draw_shares<P: Protocol>(
    params: &Params,
    protocol: &P,
    leaves: &mut Leaves,
    instance: usize,
) -> Vec<P::Share> {
    (0..1 << (params.depth - 1)).flat_map(|pair| protocol.draw(leaves.expand(instance, pair))).collect()
}

/// Binds both phases of every instance.
fn append_commitments(
    transcript: &mut Transcript,
    salt: &[u8],
    tree: &[u8],
    corrections: &[u8],
    online: &[u8],
) {
    transcript
        .append("salt", salt)
        .append("tree", tree)
        .append("corrections", corrections)
        .append("online", online);
}
