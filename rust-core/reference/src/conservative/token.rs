//! The relation `T*(s) = H(H(r) ‖ salt)`, and its proof: Sig₃ in Algorithm 1 of *PoMFRIT*.

use super::{Claim, Witness};
use crate::blind::relation::Relation;
use crate::circuit;
use crate::format::Kind;
use crate::transcript::Transcript;
use crate::vole::Prover;

/// Constraints that a cheat hopes the verifier forgets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The first trace hashes the message and r.
    FirstHash,
    /// The second hashes the metadata, where the first ends, and the salt.
    SecondHash,
    /// T\*(s) is where the second ends.
    Preimage,
}

impl Claim<'_> {
    /// All constraints but the `omitted` ones, batched by the challenge that `transcript` gives.
    pub fn relation(self, transcript: Transcript, omitted: Option<Part>) -> impl Fn(&[u128]) -> u128 {
        let (hash, mayo) = (self.scheme.hash, self.key.params.mayo);
        // With h = 0, the one-more relation says that T*(s) is its first rows.
        let identity = Relation::new(self.key, &vec![0; mayo.m / 2], &transcript);
        move |keys| {
            let (r, rest) = keys.split_at(8 * self.scheme.opening_bytes());
            let (salt, rest) = rest.split_at(8 * mayo.salt_bytes);
            let (preimage, traces) = rest.split_at(rest.len() - 16 * hash.trace_bytes());
            let (first_trace, second_trace) = traces.split_at(traces.len() / 2);

            let (mut first, commitment) = hash.constraints(&self.before_opening(), r, first_trace);
            let input = [&commitment[..2 * self.key.params.lambda()], salt].concat();
            let (mut second, target) = hash.constraints(&self.before_commitment(), &input, second_trace);
            let mut last = identity.evaluate(1, &[&target[..4 * mayo.m], preimage].concat());
            match omitted {
                Some(Part::FirstHash) => first.fill(0),
                Some(Part::SecondHash) => second.fill(0),
                Some(Part::Preimage) => last = 0,
                None => (),
            }
            // The challenge's first element is the identity's α.
            circuit::batch(&transcript, 1, &[first, second].concat()) ^ last
        }
    }

    /// The token, whether or not the witness is true.
    pub fn show(
        self,
        witness: &Witness,
        omitted: Option<Part>,
        context: &[u8],
        randomness: &[u8],
    ) -> Vec<u8> {
        let mut transcript = self.key.transcript("pqveil/1/blind/conservative");
        transcript.append("message", self.message).append("metadata", self.metadata);
        // The relation binds those two again, so leaving one out here would gain a cheat nothing.
        let mut transcript = transcript.under(self.flaw);
        transcript.append("context", context);
        let prover = Prover::hedged(&self.key.params.proof, transcript, &witness.to_bytes(), randomness);
        let relation = self.relation(prover.transcript.clone(), omitted);
        [self.key.params.header(Kind::Token), prover.finish(relation)].concat()
    }
}
