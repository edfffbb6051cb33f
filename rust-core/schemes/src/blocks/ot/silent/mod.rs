//! Silent transfers, at 1.3 bits each: *Ferret* (Yang, Weng, Lan, Zhang and Wang), in its semi-honest form, over the
//! `trees` of *Half-Tree* (Guo and others). The receiver's choices are random, and only the sender speaks.
//!
//! Both parties hold [`BASE`] correlated transfers: the sender a key K for each, and the receiver a choice b and
//! `K + b·Δ`. A *round* stretches them. Each tree spends ten to give 1,024 in which exactly one choice is 1, and the
//! `code` adds ten of the first [`DIMENSION`] to each of these. The choices are then samples of LPN with regular noise,
//! which hides them from the sender. A round's last trees give the next round's base, and the others give pads.

mod code;
mod trees;

use pqveil_primitives::Level;
use pqveil_primitives::codec::bits;
use pqveil_primitives::fields::BinaryField;
use pqveil_primitives::secret::{Public, Secret, declassify};
use pqveil_primitives::simd::V128;
use pqveil_primitives::symmetric::{Label, PairHasher, Sponge};
use pqveil_primitives::transcript::Transcript;

use super::extension;

// The set `ferret_b10` of emp-ot. The security page lists the attacks that these three numbers were chosen against, and
// changing any of them, even raising the number of trees, voids that.
const DIMENSION_BITS: usize = 17;
const DEPTH: usize = 10;
const TREES: usize = 2800;

const DIMENSION: usize = 1 << DIMENSION_BITS;
const LEAVES: usize = 1 << DEPTH;
const TREE_BYTES: usize = 16 * DEPTH;
/// The correlated transfers that a round spends.
pub const BASE: usize = DIMENSION + TREES * DEPTH;
const REFILL_TREES: usize = BASE.div_ceil(LEAVES);
const OUTPUT_TREES: usize = TREES - REFILL_TREES;
const CHAIN_BYTES: usize = Level::One.digest_bytes();

/// The length of the receiver's only message, which extends the first base.
pub const SETUP_BYTES: usize = extension::message_bytes(BASE / 8);

/// What is kept of a pad, such as a trit.
pub type Keep = fn(V128) -> u8;

/// The length of the sender's message for some `transfers`, during which some `refills` fall.
pub const fn message_bytes(transfers: usize, refills: usize) -> usize {
    (transfers.div_ceil(LEAVES) + refills * REFILL_TREES) * TREE_BYTES + CHAIN_BYTES
}

/// Correlated transfers. A choice is a byte of 0 or 1, and the sender has none.
struct Correlated {
    keys: Secret<V128>,
    choices: Secret<u8>,
}

impl Correlated {
    /// `length` zeros, with choices if these have any.
    fn blank(&self, length: usize) -> Self {
        let choices = if self.choices.is_empty() { 0 } else { length };
        Self { keys: Secret::zeroed(length), choices: Secret::zeroed(choices) }
    }
}

/// What both parties keep. It only moves forward, since a tree that is used twice gives the same pads twice.
struct Rounds {
    salt: Vec<u8>,
    base: Correlated,
    /// How many trees have been grown, in all rounds. It tweaks every hash.
    grown: u64,
    /// A digest of all trees so far. Without it, one altered refill would spoil every later output unnoticed.
    chain: Vec<u8>,
}

/// Fills a tree's leaves, given its number, and its ten base keys and choices.
type Grow<'a> = &'a mut dyn FnMut(u64, &[V128], &[u8], &mut Correlated);

impl Rounds {
    fn new(salt: &[u8], keys: Secret<V128>, choices: Secret<u8>) -> Self {
        Self { salt: salt.to_vec(), base: Correlated { keys, choices }, grown: 0, chain: salt.to_vec() }
    }

    fn hasher(&self, label: Label) -> PairHasher {
        PairHasher::new(Level::One, label, &self.salt, 2)
    }

    fn place(&self) -> usize {
        (self.grown % TREES as u64) as usize
    }

    fn chained(&self, trees: &[u8]) -> Vec<u8> {
        let mut transcript = Transcript::new(Level::One, "pqveil/1/ot/silent");
        transcript.append("chain", &self.chain).append("trees", trees).digest("chain")
    }

    fn grow_one(&mut self, grow: Grow, leaves: &mut Correlated) {
        let start = DIMENSION + self.place() * DEPTH;
        let choices = self.base.choices.get(start..).unwrap_or_default();
        grow(self.grown, &self.base.keys[start..][..DEPTH], choices, leaves);
        code::add(&mut self.hasher(b"lpn code"), self.grown, &self.base, leaves);
        self.grown += 1;
    }

    fn refill(&mut self, grow: Grow, leaves: &mut Correlated) {
        let mut next = self.base.blank(REFILL_TREES * LEAVES);
        for start in (0..REFILL_TREES * LEAVES).step_by(LEAVES) {
            self.grow_one(grow, leaves);
            next.keys[start..][..LEAVES].copy_from_slice(&leaves.keys);
            if !leaves.choices.is_empty() {
                next.choices[start..][..LEAVES].copy_from_slice(&leaves.choices);
            }
        }
        self.base = next;
    }

    /// Grows the next tree that is for pads, and returns the index of its first leaf.
    fn next(&mut self, grow: Grow, leaves: &mut Correlated) -> u64 {
        if self.place() == OUTPUT_TREES {
            self.refill(grow, leaves);
        }
        self.grow_one(grow, leaves);
        (self.grown - 1) << DEPTH
    }
}

/// The party that gets both pads. Since it hears nothing after the set-up, a cheating receiver cannot learn more.
pub struct Sender {
    rounds: Rounds,
    delta: Secret<u8>,
}

impl Sender {
    /// Takes the receiver's `setup`; `None` if that is inconsistent. `salt` is 32 bytes that never repeat.
    pub fn start(extension: &extension::Sender, salt: &[u8], setup: &[u8]) -> Option<Self> {
        let (rows, _) = extension.correlate(salt, BASE / 8, setup)?;
        Some(Self::new(salt, &extension.delta, Secret::from_fn(BASE, |i| rows[i].vectors()[0])))
    }

    /// Starts from [`BASE`] keys.
    pub fn new(salt: &[u8], delta: &[u8], keys: Secret<V128>) -> Self {
        Self { rounds: Rounds::new(salt, keys, Secret::zeroed(0)), delta: Secret::copy_of(delta) }
    }

    /// Appends the message for some `transfers`, and gives two pads for each. The rest of the last tree is dropped.
    pub fn send(&mut self, transfers: usize, keep: Keep, message: &mut Vec<u8>) -> Secret<u8> {
        let (rounds, delta, start) = (&mut self.rounds, V128::load(&self.delta), message.len());
        let (mut nodes, mut hasher) = (rounds.hasher(b"lpn node"), rounds.hasher(b"lpn pads"));
        let (mut leaves, mut pads) = (rounds.base.blank(LEAVES), Secret::zeroed(2 * transfers));
        for pads in pads.chunks_mut(2 * LEAVES) {
            let first = rounds.next(
                &mut |tree, keys, _, leaves| trees::grow(&mut nodes, tree, delta, keys, leaves, message),
                &mut leaves,
            );
            for (index, (pads, &key)) in (first..).zip(pads.as_chunks_mut().0.iter_mut().zip(&*leaves.keys)) {
                *pads = hasher.hash_blocks([index; 2], [key, key ^ delta]).map(keep);
            }
        }
        declassify(&message[start..], Public::Published);
        rounds.chain = rounds.chained(&message[start..]);
        message.extend(&rounds.chain);
        pads
    }
}

/// The party that gets one pad of each transfer. A sender that deviates can learn its choices.
pub struct Receiver {
    rounds: Rounds,
}

/// The receiver's side of some transfers.
pub struct Received {
    /// A random bit for each, packed.
    pub choices: Secret<u8>,
    /// The pad that each chose.
    pub pads: Secret<u8>,
}

impl Receiver {
    /// Appends [`SETUP_BYTES`] for the sender.
    pub fn start(
        extension: &extension::Receiver,
        salt: &[u8],
        coins: &mut Sponge,
        setup: &mut Vec<u8>,
    ) -> Self {
        let choices = coins.secret(BASE / 8);
        let (rows, _) = extension.correlate(salt, &choices, false, setup);
        Self::new(salt, &choices, Secret::from_fn(BASE, |i| rows[i].vectors()[0]))
    }

    /// Starts from [`BASE`] random packed `choices`, and the keys that they chose.
    pub fn new(salt: &[u8], choices: &[u8], keys: Secret<V128>) -> Self {
        Self { rounds: Rounds::new(salt, keys, bits::spread(choices, 0..BASE)) }
    }

    /// The length of the message for the next `transfers`.
    pub fn message_bytes(&self, transfers: usize) -> usize {
        let last = (self.rounds.place() + transfers.div_ceil(LEAVES)).saturating_sub(1);
        message_bytes(transfers, last / OUTPUT_TREES)
    }

    /// Takes a `message` of that length, for a multiple of eight transfers. If it is `None`, the message or an earlier
    /// one was altered, and nothing has changed.
    pub fn receive(&mut self, transfers: usize, keep: Keep, message: &[u8]) -> Option<Received> {
        let (rounds, (sums, chain)) = (&mut self.rounds, message.split_at(message.len() - CHAIN_BYTES));
        if rounds.chained(sums) != chain {
            return None;
        }
        rounds.chain = chain.to_vec();

        let (mut nodes, mut hasher) = (rounds.hasher(b"lpn node"), rounds.hasher(b"lpn pads"));
        let (mut sums, mut leaves) = (sums.chunks_exact(TREE_BYTES), rounds.base.blank(LEAVES));
        let [mut choices, mut pads] = [transfers; 2].map(Secret::zeroed);
        for (choices, pads) in choices.chunks_mut(LEAVES).zip(pads.chunks_mut(LEAVES)) {
            let first = rounds.next(
                &mut |tree, keys, choices, leaves| {
                    let sums = sums.next().expect("a checked length");
                    trees::regrow(&mut nodes, tree, keys, choices, sums, leaves);
                },
                &mut leaves,
            );
            choices.copy_from_slice(&leaves.choices[..choices.len()]);
            let pairs = pads.as_chunks_mut().0.iter_mut().zip(leaves.keys.as_chunks().0);
            for (index, (pads, &keys)) in (first..).step_by(2).zip(pairs) {
                *pads = hasher.hash_blocks([index, index + 1], keys).map(keep);
            }
        }
        Some(Received { choices: bits::pack(&choices), pads })
    }
}
