//! The extension of *SoftSpokenOT: Quieter OT Extension from Small-Field Silent VOLE in the Minicrypt Model* (Roy),
//! with k = 4, secure against a cheating party: any number of transfers, at four bytes each. Its check is interactive
//! there, and here takes its challenge from a hash.
//!
//! The receiver owns the `punctured` trees. As in VOLE-in-the-head, their tapes give it a row V for each
//! transfer and the sender `V + choice·Δ`, and a hash checks that all trees hold the same choices. The pads are the
//! hashes of `Q` and `Q + Δ`. A failed check may have leaked part of Δ, so the sender must then discard its state.

use pqveil_primitives::Level;
use pqveil_primitives::codec::{bits, fields};
use pqveil_primitives::fields::{BinaryField, Gf128};
use pqveil_primitives::secret::{Public, Secret, bit_mask, declassify, equal};
use pqveil_primitives::simd::V128;
use pqveil_primitives::symmetric::{PairHasher, Sponge};
use pqveil_primitives::transcript::Transcript;
use pqveil_proofs::vole::{Columns, ConsistencyHash, append_response};

use super::BASE_TRANSFERS;
use super::punctured::Forest;

const DEPTH: usize = 4;
const TREES: usize = BASE_TRANSFERS / DEPTH;
const FOREST: Forest = Forest { depth: DEPTH, trees: TREES };
const LEAVES: usize = FOREST.leaves();
/// The length of the message that sets the trees up.
pub const SETUP_BYTES: usize = FOREST.setup_bytes();
const CHECK_BYTES: usize = ConsistencyHash::output_bytes(Level::One);
/// The length of the sender's secret Δ.
pub const DELTA_BYTES: usize = 16;

/// The length of the receiver's message for `choice_bytes` bytes of choices.
pub const fn message_bytes(choice_bytes: usize) -> usize {
    TREES * (choice_bytes + CHECK_BYTES) + CHECK_BYTES + Level::One.digest_bytes()
}

/// Whether a message of [`Receiver::extend_marked`] has the mark.
pub fn is_marked(choice_bytes: usize, message: &[u8]) -> bool {
    message[choice_bytes] == 1
}

/// What the sender, as the base receiver, must choose.
pub fn base_choices(delta: &[u8]) -> Secret<u8> {
    Secret::from_fn(DELTA_BYTES, |i| !delta[i])
}

fn fold(batch: &[u8], seeds: &[V128], row_bytes: usize) -> Columns {
    let mut hasher = PairHasher::new(Level::One, b"ot tapes", batch, 2);
    Columns::fold(TREES, DEPTH, row_bytes, |tree, pair, hypercube| {
        let even = tree * LEAVES + 2 * pair;
        hypercube.add_tapes(
            pair,
            &mut hasher.expand_blocks([even as u64, even as u64 + 1], [seeds[even], seeds[even + 1]]),
        );
    })
}

fn setup_digest(setup: &[u8]) -> Vec<u8> {
    Transcript::new(Level::One, "pqveil/1/ot/setup").append("setup", setup).digest("digest")
}

/// It binds the trees, or a receiver could learn the check's key first and then search for trees that pass.
fn check_transcript(setup_digest: &[u8], batch: &[u8], corrections: &[u8]) -> Transcript {
    let mut transcript = Transcript::new(Level::One, "pqveil/1/ot/extension");
    transcript.append("trees", setup_digest).append("batch", batch).append("corrections", corrections);
    declassify(&transcript, Public::Challenge);
    transcript
}

fn pad_hasher(transcript: &Transcript) -> PairHasher {
    PairHasher::new(Level::One, b"ot pads ", &transcript.digest("pads"), 2)
}

/// The party that chooses.
pub struct Receiver {
    /// Every seed of every tree.
    pub seeds: Secret<V128>,
    /// Of the message that set the trees up.
    pub setup_digest: Vec<u8>,
}

impl Receiver {
    /// Starts from a base sender's `pads`, and appends [`SETUP_BYTES`] for the other party.
    pub fn new(salt: &[u8], pads: &[V128], coins: &mut Sponge, message: &mut Vec<u8>) -> Self {
        let start = message.len();
        let seeds = FOREST.grow(salt, pads, coins, message);
        Self { seeds, setup_digest: setup_digest(&message[start..]) }
    }

    /// The state between two calls.
    pub fn save(&self) -> Secret<u8> {
        fields::join(&[V128::as_bytes(&self.seeds), &self.setup_digest])
    }

    /// Reads what [`Self::save`] gave.
    pub fn resume(state: &[u8]) -> Self {
        let [seeds, setup_digest] = fields::split(state);
        Self { seeds: V128::load_all(seeds), setup_digest: setup_digest.to_vec() }
    }

    /// Appends the message for some `choices`, and returns the pads. `batch` is 32 bytes that never repeat: two
    /// messages under one would reveal the difference of their choices.
    pub fn extend(&self, batch: &[u8], choices: &[u8], message: &mut Vec<u8>) -> Secret<V128> {
        self.extend_marked(batch, choices, false, message)
    }

    /// The same, with a public bit that changes neither the message's length nor what a sender must do with it.
    pub fn extend_marked(
        &self,
        batch: &[u8],
        choices: &[u8],
        mark: bool,
        message: &mut Vec<u8>,
    ) -> Secret<V128> {
        let (rows, transcript) = self.correlate(batch, choices, mark, message);
        let mut hasher = pad_hasher(&transcript);
        let mut pads = Secret::zeroed(8 * choices.len());
        for (index, (pads, rows)) in
            (0..).step_by(2).zip(pads.as_chunks_mut().0.iter_mut().zip(rows.as_chunks().0))
        {
            *pads = hasher.hash_blocks([index, index + 1], rows.map(|row: Gf128| row.vectors()[0]));
        }
        pads
    }

    /// Appends the message, and returns the rows before they are hashed, with some more at their end.
    pub(super) fn correlate(
        &self,
        batch: &[u8],
        choices: &[u8],
        mark: bool,
        message: &mut Vec<u8>,
    ) -> (Secret<Gf128>, Transcript) {
        let row_bytes = choices.len() + CHECK_BYTES;
        let columns = fold(batch, &self.seeds, row_bytes);
        // The rows past the choices mask the check, and keep the first tree's random bits.
        let mut u = Secret::zeroed(row_bytes);
        bits::write_words(&mut u, |word| columns.total(0, word));
        u[..choices.len()].copy_from_slice(choices);
        u[choices.len()] ^= u8::from(mark);

        let start = message.len();
        message.resize(start + TREES * row_bytes, 0);
        for (tree, correction) in message[start..].chunks_exact_mut(row_bytes).enumerate() {
            bits::write_words(correction, |word| columns.total(tree, word) ^ bits::word(&u, word));
        }
        let mut transcript = check_transcript(&self.setup_digest, batch, &message[start..]);
        let rows = columns.rows::<Gf128>(8 * row_bytes);
        let hash = ConsistencyHash::new(&transcript, row_bytes);
        let u_hash = hash.of_bits(&u);
        append_response(&mut transcript, &u_hash, &hash.of_rows_with_public_key(&rows), Gf128::default());
        message.extend(u_hash);
        message.extend(transcript.digest("check"));
        (rows, transcript)
    }
}

/// The party that gets both pads.
pub struct Sender {
    /// The secret Δ, by which the two keys of every transfer differ.
    pub delta: Secret<u8>,
    /// The seeds, with one meaningless in each tree.
    pub seeds: Secret<V128>,
    /// Of the message that set the trees up.
    pub setup_digest: Vec<u8>,
}

impl Sender {
    /// Starts from the base `pads` of [`base_choices`] and the receiver's `setup`; `None` if that is inconsistent.
    pub fn new(salt: &[u8], delta: &[u8], pads: &[V128], setup: &[u8]) -> Option<Self> {
        Some(Self {
            delta: Secret::copy_of(delta),
            seeds: FOREST.regrow(salt, delta, pads, setup)?,
            setup_digest: setup_digest(setup),
        })
    }

    /// The state between two calls.
    pub fn save(&self) -> Secret<u8> {
        fields::join(&[&self.delta, V128::as_bytes(&self.seeds), &self.setup_digest])
    }

    /// Reads what [`Self::save`] gave.
    pub fn resume(state: &[u8]) -> Self {
        let [delta, seeds, setup_digest] = fields::split(state);
        Self {
            delta: Secret::copy_of(delta),
            seeds: V128::load_all(seeds),
            setup_digest: setup_digest.to_vec(),
        }
    }

    /// The pads for a `message` of [`message_bytes`] bytes; `None` if the receiver was inconsistent.
    pub fn extend(&self, batch: &[u8], choice_bytes: usize, message: &[u8]) -> Option<Secret<V128>> {
        let (rows, transcript) = self.correlate(batch, choice_bytes, message)?;
        let (mut hasher, delta) = (pad_hasher(&transcript), V128::load(&self.delta));
        let mut pads = Secret::zeroed(16 * choice_bytes);
        for (index, (pads, row)) in (0..).zip(pads.as_chunks_mut().0.iter_mut().zip(rows.iter())) {
            *pads = hasher.hash_blocks([index; 2], [row.vectors()[0], row.vectors()[0] ^ delta]);
        }
        Some(pads)
    }

    /// The rows Q before they are hashed, with some more at their end.
    pub(super) fn correlate(
        &self,
        batch: &[u8],
        choice_bytes: usize,
        message: &[u8],
    ) -> Option<(Secret<Gf128>, Transcript)> {
        let row_bytes = choice_bytes + CHECK_BYTES;
        let (corrections, check) = message.split_at(TREES * row_bytes);
        let (u_hash, stated) = check.split_at(CHECK_BYTES);
        let mut columns = fold(batch, &self.seeds, row_bytes);
        for (tree, correction) in corrections.chunks_exact(row_bytes).enumerate() {
            columns.turn_into_keys(tree, correction, |column| bit_mask(&self.delta, column));
        }
        let rows = columns.rows::<Gf128>(8 * row_bytes);

        let mut transcript = check_transcript(&self.setup_digest, batch, corrections);
        let key_hash = ConsistencyHash::new(&transcript, row_bytes).of_rows_with_public_key(&rows);
        append_response(&mut transcript, u_hash, &key_hash, Gf128::from_bytes(&self.delta));
        equal(&transcript.digest("check"), stated).then_some((rows, transcript))
    }
}
