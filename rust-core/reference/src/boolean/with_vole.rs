//! The VOLE backend. The witness has the secret wires and the result of each AND gate.

use super::Statement;
use crate::format::{self, Kind};
use crate::seed_tree::Shape;
use crate::transcript::Transcript;
use crate::vole::{self, LAMBDA, Prover};
use crate::{bits, circuit, gf128};

/// A scheme's number, and its tree.
#[derive(Clone, Copy)]
pub struct Profile {
    number: u8,
    pub(super) shape: Shape,
}

/// The default profile.
pub const FAST: Profile =
    Profile { number: 80, shape: Shape { lambda: LAMBDA, tau: 15, depth: 8, w: 9, t_open: 108 } };
/// The profile with the smaller proofs.
pub const SHORT: Profile =
    Profile { number: 81, shape: Shape { lambda: LAMBDA, tau: 10, depth: 12, w: 9, t_open: 111 } };

/// A condition that a cheat hopes the verifier forgets.
#[derive(Clone, Copy, Debug)]
pub enum Part {
    /// This AND gate's result is the product of its inputs.
    Gate(usize),
    /// This output wire is as stated.
    Output(usize),
    /// Every AND gate's.
    Gates,
    /// Every output wire's.
    Outputs,
}

impl Statement {
    /// The witness and the output, if the AND gates in `lies` give the wrong result.
    pub fn witness(&self, secret: &[bool], lies: &[usize]) -> (Vec<u8>, Vec<bool>) {
        let mut trace = Vec::new();
        let output = self.evaluate(secret, |a, b| {
            let result = (a & b) ^ lies.contains(&trace.len());
            trace.push(result);
            result
        });
        ([bits::pack(secret), bits::pack(&trace)].concat(), output)
    }

    /// All conditions but the `omitted` one, batched. The keys are divided by Δ.
    pub fn relation(&self, transcript: &Transcript, omitted: Option<Part>, keys: &[u128]) -> u128 {
        let (secret, trace) = keys.split_at(8 * self.secret_bytes());
        let mut gates = Vec::new();
        let output = self.evaluate(secret, |a, b| {
            let result = trace[gates.len()];
            gates.push(gf128::mul(a, b) ^ result);
            result
        });
        let mut ends = circuit::add(&output, &vole::lift(&bits::pack(&self.output)));
        match omitted {
            Some(Part::Gate(gate)) => gates[gate] = 0,
            Some(Part::Output(wire)) => ends[wire] = 0,
            Some(Part::Gates) => gates.fill(0),
            Some(Part::Outputs) => ends.fill(0),
            None => (),
        }
        let constraints: Vec<u128> =
            gates.chunks(LAMBDA).chain(ends.chunks(LAMBDA)).map(circuit::combine).collect();
        circuit::batch(transcript, 0, &constraints)
    }

    /// The proof, whether or not the witness is true.
    pub fn prove_with_vole(
        &self,
        profile: Profile,
        witness: &[u8],
        omitted: Option<Part>,
        randomness: &[u8],
    ) -> Vec<u8> {
        let Profile { number, shape } = profile;
        self.prove_under(format::header(Kind::CircuitProof, number), shape, witness, omitted, randomness)
    }

    /// Another output, chosen after the relation's challenge so that the errors cancel. `self` must leave it unbound.
    pub(super) fn late_output(&self, profile: Profile, witness: &[u8], randomness: &[u8]) -> Vec<bool> {
        let Profile { number, shape } = profile;
        let prover = self.prover(&format::header(Kind::CircuitProof, number), shape, witness, randomness);
        let errors = circuit::cancelling(|bit| {
            let mut wrong = self.clone();
            wrong.output[bit] ^= true;
            wrong.relation(&prover.transcript, None, &vole::lift(witness))
        });
        self.output.iter().enumerate().map(|(bit, wire)| wire ^ errors.contains(&bit)).collect()
    }

    /// [`Self::prove_with_vole`] with any `header`, which is both sent and hashed.
    pub(super) fn prove_under(
        &self,
        header: Vec<u8>,
        shape: Shape,
        witness: &[u8],
        omitted: Option<Part>,
        randomness: &[u8],
    ) -> Vec<u8> {
        let prover = self.prover(&header, shape, witness, randomness);
        let transcript = prover.transcript.clone();
        [header, prover.finish(|keys| self.relation(&transcript, omitted, keys))].concat()
    }

    fn prover(&self, header: &[u8], shape: Shape, witness: &[u8], randomness: &[u8]) -> Prover {
        let params = vole::Params {
            shape,
            random_rows: 0,
            witness_rows: 8 * witness.len(),
            degree: 2,
            relation_zero_bits: 0,
        };
        Prover::hedged(&params, self.transcript(header, &bits::pack(&self.output)), witness, randomness)
    }
}
