//! The proof of any statement here.

use super::keys::MAP;
use super::{PublicKey, Purchase, Request, Showing, Spend, TARGET_BYTES};
use crate::blind::relation::Relation;
use crate::circuit;
use crate::constraints::{System, Witness};
use crate::flaw::{Check, Flaw};
use crate::format::{Kind, prefixed};
use crate::keyed_hash::DEGREE;
use crate::transcript::Transcript;
use crate::vole::{self, LAMBDA, Prover, Verifier};

/// The public values of one proof.
#[derive(Clone)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Statement {
    Request(Request),
    Showing(Showing),
    Purchase(Purchase),
    Spend(Spend),
}

/// The two sides of `P(s) = t`, on keys.
pub(super) struct Equation {
    pub s: Vec<u128>,
    /// The whole output of the hash.
    pub t: Vec<u128>,
}

/// A statement under a key and in a context.
#[derive(Clone)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Claim<'a> {
    pub key: &'a PublicKey,
    pub statement: Statement,
    pub context: &'a [u8],
    /// It is proved and verified as by a verifier with this flaw.
    pub flaw: Flaw,
}

impl Claim<'_> {
    /// The proof, whether or not the witness is true.
    pub fn prove(&self, witness: &Witness, randomness: &[u8]) -> Vec<u8> {
        self.finish(Prover::hedged(&self.params(), self.transcript(), &witness.to_bytes(), randomness))
    }

    /// Whether a proof is valid.
    pub fn verify(&self, proof: &[u8]) -> bool {
        let pays = !matches!(self.statement, Statement::Spend(Spend { amount: 0, .. }));
        self.flaw
            .require(Check::PositiveAmount, pays)
            .and_then(|()| Verifier::new(&self.params(), self.transcript(), proof, self.flaw))
            .is_some_and(|verifier| {
                verifier.accepts(DEGREE, |transcript, keys| self.relation(transcript)(keys))
            })
    }

    /// What the holder sends.
    pub fn message(&self, proof: &[u8]) -> Vec<u8> {
        let preamble = self.key.preamble(self.kind());
        match &self.statement {
            Statement::Request(request) => [&preamble, &request.target, &request.holder_id, proof].concat(),
            Statement::Showing(_) => [&self.key.header(Kind::Token), proof].concat(),
            Statement::Purchase(purchase) => [&preamble, &purchase.target, proof].concat(),
            Statement::Spend(Spend { serial, amount, next_target, disclosed, .. }) => {
                let disclosed = prefixed(&disclosed.concat());
                [&preamble[..], serial, &amount.to_le_bytes(), next_target, &disclosed, proof].concat()
            }
        }
    }

    /// The prover's moves from the relation's challenge on.
    pub(super) fn finish(&self, prover: Prover) -> Vec<u8> {
        let relation = self.relation(&prover.transcript);
        prover.finish(relation)
    }

    /// The weighted sum of the constraints, under the challenge that `transcript` gives.
    pub(super) fn relation(&self, transcript: &Transcript) -> impl Fn(&[u128]) -> u128 + use<'_> {
        // With h = 0, the one-more relation says that P(s) is its first rows.
        let identity = Relation::on_map(MAP, &self.key.map, &[0; TARGET_BYTES], transcript);
        let transcript = transcript.clone();
        move |keys| {
            let mut system = System::new(keys, self.flaw);
            let Some(Equation { s, t }) = self.constrain(&mut system) else {
                return circuit::batch(&transcript, 0, &system.constraints);
            };
            let at_alpha = identity.evaluate(1, &[&t[..8 * TARGET_BYTES], &s].concat());
            // The challenge's first element is α.
            circuit::batch(&transcript, 1, &system.constraints)
                ^ if self.flaw.skips(Check::Equation) { 0 } else { at_alpha }
        }
    }

    pub(super) fn params(&self) -> vole::Params {
        let mut system = System::new(&[], self.flaw);
        let relation_zero_bits = if self.constrain(&mut system).is_some() { 7 } else { 0 };
        let (shape, witness_rows) = (self.key.scheme.shape, system.rows.next_multiple_of(8));
        vole::Params { shape, random_rows: 0, witness_rows, degree: DEGREE, relation_zero_bits }
    }

    pub(super) fn transcript(&self) -> Transcript {
        let fields = match &self.statement {
            Statement::Request(request) => request.fields(),
            Statement::Showing(showing) => showing.fields(),
            Statement::Purchase(purchase) => purchase.fields(),
            Statement::Spend(spend) => spend.fields(),
        };
        let mut transcript = Transcript::flawed(LAMBDA, "pqveil/1/credential/proof", self.flaw);
        transcript.append("key", &self.key.id).append("header", &self.key.header(self.kind()));
        for (label, field) in fields {
            transcript.append(label, &field);
        }
        transcript.append("context", self.context).clone()
    }

    fn kind(&self) -> Kind {
        match self.statement {
            Statement::Request(_) | Statement::Purchase(_) => Kind::Request,
            Statement::Showing(_) | Statement::Spend(_) => Kind::Token,
        }
    }

    fn constrain(&self, system: &mut System) -> Option<Equation> {
        match &self.statement {
            Statement::Request(request) => request.constrain(self.key, system),
            Statement::Purchase(purchase) => purchase.constrain(self.key, system),
            Statement::Showing(showing) => return Some(showing.constrain(self.key, system)),
            Statement::Spend(spend) => return Some(spend.constrain(self.key, system)),
        }
        None
    }
}
