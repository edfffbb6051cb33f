//! Grinding, and the last challenge with the opening that answers it, as in round 2 of FAEST's specification.
//!
//! An attempt is the indexed hash of a transcript's digest and a counter. Its first word must end in some zero
//! bits, which multiplies a forger's work; the words after it name the hidden leaves.

use pqveil_primitives::codec::{Reader, bits};
use pqveil_primitives::secret::{Public, declassify};
use pqveil_primitives::simd::V128;
use pqveil_primitives::symmetric::PairHasher;
use pqveil_primitives::transcript::Transcript;

use crate::leaves::{HiddenLeaf, write_commitment};
use crate::seed_tree::{SeedTree, covering_nodes};
use crate::{SALT_BYTES, Shape};

struct Grinder {
    hasher: PairHasher,
    zero_bits: u32,
    challenge_bits: usize,
}

impl Grinder {
    fn new(transcript: &Transcript, label: &'static str, zero_bits: u32, challenge_bits: usize) -> Self {
        declassify(transcript, Public::Challenge);
        let hasher = PairHasher::new(transcript.level(), b"grinding", &transcript.digest(label), 0);
        Self { hasher, zero_bits, challenge_bits }
    }

    /// The challenges of two counters, where they have their zero bits.
    fn attempt(&mut self, counters: [u32; 2]) -> [Option<Vec<u8>>; 2] {
        let output = self.hasher.hash_short(counters.map(u64::from), |_| V128::ZERO);
        [0, 1].map(|lane| {
            (output[0].words()[lane].trailing_zeros() >= self.zero_bits).then(|| {
                let mut challenge = vec![0; self.challenge_bits.div_ceil(8)];
                bits::write_words(&mut challenge, |word| output[1 + word].words()[lane]);
                bits::clear_padding(&mut challenge, self.challenge_bits);
                challenge
            })
        })
    }

    /// The smallest counter whose challenge has its zero bits and is `acceptable`.
    fn search(&mut self, acceptable: impl Fn(&[u8]) -> bool) -> (u32, Vec<u8>) {
        for even in (0..u32::MAX).step_by(2) {
            for (counter, challenge) in (even..).zip(self.attempt([even, even + 1])) {
                if let Some(challenge) = challenge.filter(|challenge| acceptable(challenge)) {
                    return (counter, challenge);
                }
            }
        }
        unreachable!("a shape's challenges take far fewer than 2^32 attempts")
    }

    fn replay(&mut self, counter: u32) -> Option<Vec<u8>> {
        let [challenge, _] = self.attempt([counter; 2]);
        challenge
    }
}

/// Finds the smallest counter that gives `zero_bits` zeros, and adds it to the transcript.
pub fn grind(transcript: &mut Transcript, zero_bits: u32) -> u32 {
    let (counter, _) = Grinder::new(transcript, "grind", zero_bits, 0).search(|_| true);
    transcript.append("counter", &counter.to_le_bytes());
    counter
}

/// Whether `counter` gives `zero_bits` zeros. Like [`grind`], it adds the counter to the transcript.
#[must_use]
pub fn check_grinding(transcript: &mut Transcript, zero_bits: u32, counter: u32) -> bool {
    let is_ground = Grinder::new(transcript, "grind", zero_bits, 0).replay(counter).is_some();
    transcript.append("counter", &counter.to_le_bytes());
    is_ground
}

fn last_grinder(shape: &Shape, transcript: &Transcript) -> Grinder {
    Grinder::new(transcript, "hidden leaves", shape.zero_bits, shape.challenge_bits())
}

fn hidden_leaves(shape: &Shape, challenge: &[u8]) -> Vec<usize> {
    (0..shape.repetitions)
        .map(|repetition| bits::read(challenge, repetition * shape.depth, shape.depth))
        .collect()
}

/// Draws the last challenge from a finished transcript, and appends it and its opening to `proof`.
pub fn open(tree: &SeedTree, transcript: &Transcript, proof: &mut Vec<u8>) {
    LastChallenge::draw(&tree.shape, transcript).open(tree, proof);
}

/// The two steps of [`open`], for a prover that grows its tree between them.
pub(crate) struct LastChallenge {
    counter: u32,
    challenge: Vec<u8>,
    pub hidden: Vec<usize>,
}

impl LastChallenge {
    pub fn draw(shape: &Shape, transcript: &Transcript) -> Self {
        let (counter, challenge) = last_grinder(shape, transcript).search(|challenge| {
            covering_nodes(shape, &hidden_leaves(shape, challenge)).len() <= shape.opened_nodes
        });
        Self { counter, hidden: hidden_leaves(shape, &challenge), challenge }
    }

    pub fn open(self, tree: &SeedTree, proof: &mut Vec<u8>) {
        let end = proof.len() + tree.shape.opening_bytes();
        proof.extend(self.challenge);
        proof.extend(self.counter.to_le_bytes());
        for (repetition, &leaf) in self.hidden.iter().enumerate() {
            write_commitment(tree, repetition, leaf, proof);
        }
        tree.write_seeds(&covering_nodes(&tree.shape, &self.hidden), proof);
        proof.resize(end, 0);
    }
}

/// A claimed last challenge, and all of a tree but the leaves that it hides.
pub struct Opening<'a> {
    shape: Shape,
    challenge: &'a [u8],
    counter: u32,
    hidden: Vec<usize>,
    commitments: &'a [u8],
    nodes: Vec<usize>,
    seeds: &'a [u8],
}

impl<'a> Opening<'a> {
    /// Reads what [`open`] wrote. It refuses an opening that does not fit, and padding that is not zero.
    pub fn read(shape: &Shape, reader: &mut Reader<'a>) -> Option<Self> {
        let challenge = reader.take(shape.challenge_bits().div_ceil(8))?;
        let counter = reader.u32()?;
        let commitments = reader.take(shape.repetitions * shape.level.digest_bytes())?;
        let room = reader.take(shape.opened_nodes * shape.level.bytes())?;
        if !bits::is_zero_from(challenge, shape.challenge_bits()) {
            return None;
        }
        let hidden = hidden_leaves(shape, challenge);
        let nodes = covering_nodes(shape, &hidden);
        let (seeds, padding) = room.split_at_checked(nodes.len() * shape.level.bytes())?;
        let opening = Self { shape: *shape, challenge, counter, hidden, commitments, nodes, seeds };
        bits::is_zero_from(padding, 0).then_some(opening)
    }

    /// The claimed challenge: the hidden leaves' numbers, `depth` bits each.
    pub fn challenge(&self) -> &[u8] {
        self.challenge
    }

    /// Each repetition's hidden leaf.
    pub fn hidden(&self) -> &[usize] {
        &self.hidden
    }

    /// The tree, as far as it is opened.
    pub fn tree(&self, salt: &[u8; SALT_BYTES]) -> SeedTree {
        SeedTree::regrow(&self.shape, salt, &self.nodes, self.seeds)
    }

    /// Whether the claimed challenge is the one that the finished transcript gives.
    #[must_use]
    pub fn answers(&self, transcript: &Transcript) -> bool {
        last_grinder(&self.shape, transcript).replay(self.counter).as_deref() == Some(self.challenge)
    }

    pub(crate) fn hidden_leaves(&self) -> Vec<Option<HiddenLeaf<'a>>> {
        let commitments = self.commitments.chunks_exact(self.shape.level.digest_bytes());
        self.hidden
            .iter()
            .zip(commitments)
            .map(|(&leaf, commitment)| Some(HiddenLeaf { leaf, commitment }))
            .collect()
    }
}
