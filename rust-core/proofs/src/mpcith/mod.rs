//! MPC-in-the-head on a hypercube, for checks that are linear once some masked values are published.
//!
//! Each leaf is a party with a share of some bits and some trits. *Corrections* make the shares sum to a witness.
//! A first challenge then picks each repetition's [`Check`]; the prover publishes masked values, and commits to
//! the message of one half of the parties for each bit of their numbers. The last challenge hides one party.
//!
//! These are the five rounds of Figure 8 in *Improved Alternating-Moduli PRFs and Post-Quantum Signatures*, made
//! non-interactive, for any such check. Unlike in that figure, the corrections are hashed before the first challenge,
//! all repetitions share one salted tree, and the last challenge is ground.

mod shares;
mod vector;

pub use vector::{Size, Vector};

use pqveil_primitives::codec::Reader;
use pqveil_primitives::secret::{Public, declassify};
use pqveil_primitives::transcript::Transcript;

use crate::challenge::{self, Opening};
use crate::seed_tree::SeedTree;
use crate::{ROOT_BYTES, SALT_BYTES, Shape};
use shares::fold;

/// The length of the seed of one repetition's check.
pub const CHECK_SEED_BYTES: usize = 32;

/// What is proved, and with which tree.
#[derive(Clone, Copy, Debug)]
pub struct Params {
    /// The tree and the last challenge.
    pub shape: Shape,
    /// The length of one party's share.
    pub shared: Size,
    /// The start of a share that corrections reach. The rest keeps its random sum.
    pub corrected: Size,
    /// What a check publishes.
    pub published: Size,
}

impl Params {
    /// The length of every proof.
    pub const fn proof_bytes(&self) -> usize {
        SALT_BYTES
            + self.shape.repetitions * (self.corrected.bytes() + self.published.bytes())
            + self.shape.opening_bytes()
    }
}

/// One repetition's test of the witness. It must run in constant time in witnesses and shares.
pub trait Check {
    /// The values to publish. The witness's random parts must mask them.
    fn publish(&self, witness: &Vector) -> Vector;
    /// The message of each share. It is linear in the share.
    fn messages(&self, published: &Vector, shares: &[Vector]) -> Vec<Vector>;
    /// The message of a true witness.
    fn expected(&self, published: &Vector) -> Vector;
    /// A last linear map of every message. It is the same in all repetitions, so it can take them side by side.
    fn finish(&self, messages: &mut [Vector]);
}

/// Proves a statement that `transcript` already binds. `root` and `salt` must be new for every statement.
///
/// `witness` gives the corrected part of a repetition's witness from the random sum of its shares.
pub fn prove<C: Check>(
    params: &Params,
    mut transcript: Transcript,
    (root, salt): (&[u8; ROOT_BYTES], &[u8; SALT_BYTES]),
    witness: impl Fn(&Vector) -> Vector,
    check: impl Fn(&[u8]) -> C,
) -> Vec<u8> {
    let tree = SeedTree::grow(&params.shape, salt, root);
    let (repetitions, commitment) = fold(params, &tree, None);

    let mut corrections = Vec::new();
    let mut witnesses = Vec::new();
    for sums in &repetitions {
        let mut correction = witness(&sums.total);
        correction -= &sums.total.prefix(params.corrected);
        correction.encode_into(&mut corrections);
        let mut whole = sums.total.prefix(params.shared);
        whole += &correction;
        witnesses.push(whole);
    }
    let seeds = check_seeds(params, &mut transcript, salt, &commitment, &corrections);

    let (mut published, mut messages, mut last_check) = (Vec::new(), Vec::new(), None);
    for ((sums, witness), seed) in repetitions.into_iter().zip(&witnesses).zip(seeds.chunks(CHECK_SEED_BYTES))
    {
        let check = last_check.insert(check(seed));
        let values = check.publish(witness);
        values.encode_into(&mut published);
        let mut halves = sums.upper_halves;
        halves.iter_mut().for_each(|half| half.subtract_from(&sums.total));
        messages.extend(check.messages(&values, &halves));
    }
    append_messages(&mut transcript, &last_check.expect("a repetition"), &published, messages);

    let mut proof = [salt.as_slice(), &corrections, &published].concat();
    challenge::open(&tree, &transcript, &mut proof);
    proof
}

/// Whether `proof`, which may be any bytes, is valid.
#[must_use]
pub fn verify<C: Check>(
    params: &Params,
    transcript: Transcript,
    proof: &[u8],
    check: impl Fn(&[u8]) -> C,
) -> bool {
    replay(params, transcript, proof, check).is_some_and(|(opening, transcript)| opening.answers(&transcript))
}

/// The finished transcript that a well-formed proof stands for.
fn replay<'a, C: Check>(
    params: &Params,
    mut transcript: Transcript,
    proof: &'a [u8],
    check: impl Fn(&[u8]) -> C,
) -> Option<(Opening<'a>, Transcript)> {
    let mut reader = Reader::new(proof);
    let salt = reader.array()?;
    let (correction_bytes, corrections) = read_vectors(params, params.corrected, &mut reader)?;
    let (published_bytes, published) = read_vectors(params, params.published, &mut reader)?;
    let opening = Opening::read(&params.shape, &mut reader)?;
    if !reader.rest().is_empty() {
        return None;
    }

    let (repetitions, commitment) = fold(params, &opening.tree(salt), Some(&opening));
    let seeds = check_seeds(params, &mut transcript, salt, &commitment, correction_bytes);
    let (mut messages, mut last_check) = (Vec::new(), None);
    for (repetition, (sums, seed)) in repetitions.into_iter().zip(seeds.chunks(CHECK_SEED_BYTES)).enumerate()
    {
        // Only the half without the hidden leaf is known. If that is the upper one, the lower one's message is
        // whatever is missing from the expected total.
        let hides_in_lower = |bit: usize| opening.hidden()[repetition] >> bit & 1 == 0;
        let mut halves = sums.upper_halves;
        for (bit, half) in halves.iter_mut().enumerate() {
            if hides_in_lower(bit) {
                *half += &corrections[repetition]
            } else {
                half.subtract_from(&sums.total)
            }
        }
        let check = last_check.insert(check(seed));
        let expected = check.expected(&published[repetition]);
        for (bit, mut message) in check.messages(&published[repetition], &halves).into_iter().enumerate() {
            if hides_in_lower(bit) {
                message.subtract_from(&expected);
            }
            messages.push(message);
        }
    }
    append_messages(&mut transcript, &last_check?, published_bytes, messages);
    Some((opening, transcript))
}

fn append_messages(
    transcript: &mut Transcript,
    check: &impl Check,
    published: &[u8],
    mut messages: Vec<Vector>,
) {
    check.finish(&mut messages);
    let mut bytes = Vec::new();
    messages.iter().for_each(|message| message.encode_into(&mut bytes));
    transcript.append("published", published).append("messages", &bytes);
}

/// One vector for each repetition, and the bytes that they were read from.
fn read_vectors<'a>(params: &Params, size: Size, reader: &mut Reader<'a>) -> Option<(&'a [u8], Vec<Vector>)> {
    let bytes = reader.take(params.shape.repetitions * size.bytes())?;
    Some((bytes, bytes.chunks(size.bytes()).map(|bytes| Vector::decode(size, bytes)).collect::<Option<_>>()?))
}

/// Binds the witnesses, corrections included, and only then draws the checks.
fn check_seeds(
    params: &Params,
    transcript: &mut Transcript,
    salt: &[u8],
    tree: &[u8],
    corrections: &[u8],
) -> Vec<u8> {
    transcript.append("salt", salt).append("tree", tree).append("corrections", corrections);
    declassify(transcript, Public::Challenge);
    transcript.output("checks").bytes(params.shape.repetitions * CHECK_SEED_BYTES)
}
