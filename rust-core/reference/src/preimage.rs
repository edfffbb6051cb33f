//! Proofs of a hash's preimage under the `fast` profile, true and false.

use crate::circuit::{self, Hash};
use crate::flaw::Flaw;
use crate::format::{self, Kind};
use crate::seed_tree::Shape;
use crate::transcript::Transcript;
use crate::vole::{self, LAMBDA, Prover, lift};

const FAST: u8 = 80;

/// Constraints that a cheat hopes the verifier forgets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The trace is the preimage's.
    Trace,
    /// The trace ends in the digest.
    Digest,
}

/// "I know this many bytes whose hash begins with this digest", said in a context.
#[derive(Clone)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Statement {
    pub hash: Hash,
    pub digest: Vec<u8>,
    pub preimage_bytes: usize,
    pub context: Vec<u8>,
    /// Its prover hashes it as a verifier with this flaw does.
    pub flaw: Flaw,
}

impl Statement {
    /// A true statement, and its witness: the preimage and then its trace.
    pub fn about(hash: Hash, preimage: &[u8], digest_bytes: usize) -> (Self, Vec<u8>) {
        let (digest, context) = (hash.digest(&[], preimage, digest_bytes), b"a context".to_vec());
        (
            Self { hash, digest, preimage_bytes: preimage.len(), context, flaw: Flaw::None },
            [preimage, &hash.trace(&[], preimage)].concat(),
        )
    }

    /// The prover, once it knows the relation's challenge.
    pub fn prover(&self, witness: &[u8], randomness: &[u8]) -> Prover {
        let mut transcript = Transcript::flawed(LAMBDA, "pqveil/1/proof/preimage", self.flaw);
        transcript
            .append("header", &format::header(Kind::PreimageProof, FAST))
            .append("hash", &[self.hash as u8]);
        transcript.append("length", &(self.preimage_bytes as u32).to_le_bytes());
        transcript.append("digest", &self.digest).append("context", &self.context);
        let degree = self.hash.degree();
        let w = if self.hash == Hash::Shake { 12 } else { 9 };
        let shape = Shape { lambda: LAMBDA, tau: 15, depth: 8, w, t_open: 108 };
        let params = vole::Params {
            shape,
            random_rows: 0,
            witness_rows: 8 * witness.len(),
            degree,
            relation_zero_bits: 0,
        };
        Prover::hedged(&params, transcript, witness, randomness)
    }

    /// All constraints but the `omitted` ones, batched.
    pub fn relation(&self, transcript: &Transcript, omitted: Option<Part>, keys: &[u128]) -> u128 {
        let (preimage, trace) = keys.split_at(8 * self.preimage_bytes);
        let (mut steps, output) = self.hash.constraints(&[], preimage, trace);
        let mut ends: Vec<u128> =
            circuit::add(&output, &lift(&self.digest)).chunks(LAMBDA).map(circuit::combine).collect();
        match omitted {
            Some(Part::Trace) => steps.fill(0),
            Some(Part::Digest) => ends.fill(0),
            None => (),
        }
        circuit::batch(transcript, 0, &[steps, ends].concat())
    }

    /// The proof, whether or not the witness is true.
    pub fn prove(&self, witness: &[u8], omitted: Option<Part>, randomness: &[u8]) -> Vec<u8> {
        let prover = self.prover(witness, randomness);
        let transcript = prover.transcript.clone();
        [
            format::header(Kind::PreimageProof, FAST),
            prover.finish(|keys| self.relation(&transcript, omitted, keys)),
        ]
        .concat()
    }
}

/// False witnesses, each with its name, its statement and the one part that it breaks.
pub fn cheats(hash: Hash) -> [(&'static str, Statement, Vec<u8>, Part); 3] {
    // The digest ends inside its second constraint.
    let (statement, witness) = Statement::about(hash, &[7; 64], 21);
    let flipped = |bit| {
        let mut statement = statement.clone();
        crate::bits::flip(&mut statement.digest, bit);
        statement
    };
    [
        ("a digest that differs in its first bit", flipped(0), witness.clone(), Part::Digest),
        ("a digest that differs in its last bit", flipped(167), witness.clone(), Part::Digest),
        (
            "the trace of another preimage",
            statement.clone(),
            [&witness[..63], &[8], &witness[64..]].concat(),
            Part::Trace,
        ),
    ]
}

/// True proofs that leave a field unbound, each with its name and another statement that it would then serve for.
pub fn replays(hash: Hash, randomness: &[u8]) -> [(&'static str, Statement, Vec<u8>); 2] {
    let (honest, witness) = Statement::about(hash, &[7; 64], 21);
    let [no_context, no_digest] =
        ["context", "digest"].map(|label| Statement { flaw: Flaw::Unbound(label), ..honest.clone() });
    let flipped = |bits: &[usize]| {
        let mut statement = honest.clone();
        bits.iter().for_each(|&bit| crate::bits::flip(&mut statement.digest, bit));
        statement
    };
    let transcript = no_digest.prover(&witness, randomness).transcript;
    let late =
        flipped(&circuit::cancelling(|bit| flipped(&[bit]).relation(&transcript, None, &lift(&witness))));
    let moved = Statement { context: b"another context".to_vec(), ..honest.clone() };
    [
        ("another context, unbound", moved, no_context.prove(&witness, None, randomness)),
        ("a false digest chosen after the challenge", late, no_digest.prove(&witness, None, randomness)),
    ]
}
