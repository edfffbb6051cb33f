//! The signer, one move at a time, so that a cheat can change its state between moves.
//!
//! The moves are rounds 1, 3 and 5 of Figure 8 in *Improved Alternating-Moduli PRFs*.

use std::rc::Rc;

use super::repetition::{Repetition, encode_message};
use super::shares::{Sizes, halves, ring_parts};
use super::vector::Vector;
use super::{Function, LAMBDA, Profile, SecretKey, Signers, Statement};
use crate::flaw::Flaw;
use crate::gf3_pow49::square;
use crate::grinding::Attempt;
use crate::opening::{self, Opening};
use crate::seed_tree::{SALT_BYTES, SeedTree};
use crate::transcript::Transcript;

/// An honest signature.
pub fn sign(key: &SecretKey, profile: &Profile, statement: &Statement, randomness: &[u8]) -> Vec<u8> {
    Prover::new(key, profile, statement, randomness).finish()
}

/// A signature's root and salt.
pub fn hedge(key: &SecretKey, profile: &Profile, statement: &Statement, randomness: &[u8]) -> [Vec<u8>; 2] {
    let mut hedge = Transcript::new(LAMBDA, "pqveil/1/sign/hedge");
    hedge.append("seed", &key.seed).append("randomness", randomness);
    hedge.append("statement", &statement.transcript(profile, Flaw::None).digest("hedge"));
    ["root", "salt"].map(|label| hedge.output(label, SALT_BYTES))
}

/// What follows from the root, and no cheat changes.
pub struct Parties {
    salt: Vec<u8>,
    pub tree: SeedTree,
    commitment: Vec<u8>,
    /// For each repetition.
    pub halves: Vec<Vec<[Vector; 2]>>,
}

#[derive(Clone)]
pub struct Prover {
    pub profile: Profile,
    pub statement: Statement,
    /// It hashes as a verifier with this flaw does.
    pub flaw: Flaw,
    pub parties: Rc<Parties>,
    pub transcript: Transcript,
    /// What each repetition's shares and corrections sum to.
    pub witnesses: Vec<Vector>,
    pub corrections: Vec<Vec<u8>>,
    pub checks: Vec<Repetition>,
    pub published: Vec<Vec<u8>>,
}

impl Prover {
    /// Grows the tree and takes the true witness.
    pub fn new(key: &SecretKey, profile: &Profile, statement: &Statement, randomness: &[u8]) -> Self {
        let [root, salt] = hedge(key, profile, statement, randomness);
        let tree = SeedTree::grow(&profile.shape, &salt, [(1, &root[..])]);
        let size = Sizes::of(&statement.signers).shared;
        let halves = (0..profile.shape.tau).map(|repetition| halves(&tree, size, repetition, None)).collect();
        let mut prover = Self {
            profile: *profile,
            statement: statement.clone(),
            flaw: Flaw::None,
            parties: Rc::new(Parties { salt, commitment: tree.commitment(&[]), tree, halves }),
            transcript: statement.transcript(profile, Flaw::None),
            witnesses: Vec::new(),
            corrections: Vec::new(),
            checks: Vec::new(),
            published: Vec::new(),
        };
        prover.take_witness(&key.x, &statement.signers.selector(&key.y));
        prover
    }

    pub fn function(&self) -> &'static Function {
        self.statement.signers.function()
    }

    fn total(&self, repetition: usize) -> Vector {
        let [mut total, upper] = self.parties.halves[repetition][0].clone();
        total.add(&upper);
        total
    }

    /// Takes x and e as given, the t that equals s, and `c = a²`.
    pub fn take_witness(&mut self, x: &[u8], e: &[u8]) {
        let witness = |repetition| {
            let total = self.total(repetition);
            let s = &total.bits[x.len()..];
            let trits = match self.statement.signers {
                Signers::One(_) => s.to_vec(),
                Signers::Ring(_) => {
                    let [.., a] = ring_parts(self.function(), &total);
                    [s, &square(a), e, a].concat()
                }
            };
            Vector { bits: [x, s].concat(), trits }
        };
        self.witnesses = (0..self.profile.shape.tau).map(witness).collect();
    }

    /// Encodes the corrections that lead to the witnesses.
    pub fn correct(&mut self) {
        let size = Sizes::of(&self.statement.signers).corrected;
        let correction = |i: usize| self.witnesses[i].minus(&self.total(i)).prefix(size).to_bytes();
        self.corrections = (0..self.witnesses.len()).map(correction).collect();
    }

    /// h1: binds the statement, the tree and the corrections, and draws the checks.
    pub fn commit(&mut self) {
        self.transcript = self.statement.transcript(&self.profile, self.flaw);
        self.transcript.append("salt", &self.parties.salt).append("tree", &self.parties.commitment);
        self.transcript.append("corrections", &self.corrections.concat());
        self.checks = Repetition::draw(&self.transcript, &self.statement.signers, self.profile.shape.tau);
    }

    /// Encodes the masked values: z, and in a ring d.
    pub fn publish(&mut self) {
        let masked = self.checks.iter().zip(&self.witnesses).map(|(check, witness)| check.masked(witness));
        self.published = masked.map(|values| values.to_bytes()).collect();
    }

    /// h2: binds z, d and the lower halves' messages.
    pub fn respond(&mut self) {
        let size = Sizes::of(&self.statement.signers).published;
        let mut messages = Vec::new();
        for ((check, bytes), halves) in self.checks.iter().zip(&self.published).zip(&self.parties.halves) {
            let published =
                Vector::from_bytes(size, bytes, self.flaw).expect("a spelling that the flaw allows");
            for [lower, _] in halves {
                messages.extend(encode_message(self.function(), check.message(&published, lower), self.flaw));
            }
        }
        self.transcript.append("published", &self.published.concat()).append("messages", &messages);
    }

    /// The last challenge of the smallest counter that is `wanted`.
    pub fn grind_for(&self, wanted: impl FnMut(&Attempt) -> bool) -> Attempt {
        opening::grinder(&self.profile.shape, &self.transcript).first(wanted)
    }

    /// The signature that answers an attempt.
    pub fn answer(&self, attempt: Attempt) -> Vec<u8> {
        let fields = [
            self.statement.header(&self.profile),
            self.parties.salt.clone(),
            self.corrections.concat(),
            self.published.concat(),
            Opening::new(&self.parties.tree, attempt).to_bytes(),
        ];
        fields.concat()
    }

    /// The signature with the smallest usable counter.
    pub fn open(&self) -> Vec<u8> {
        self.answer(self.grind_for(|attempt| opening::is_usable(&self.profile.shape, attempt)))
    }

    /// Every move before the last challenge.
    pub fn ready(mut self) -> Self {
        self.correct();
        self.commit();
        self.publish();
        self.respond();
        self
    }

    /// Every move.
    pub fn finish(self) -> Vec<u8> {
        self.ready().open()
    }
}
