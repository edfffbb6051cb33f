//! Signers that cheat: each is the honest one with one deviation.

mod encodings;
mod instances;
mod transcripts;

use super::prover::Prover;
use super::{FAST_1, SecretKey, Statement};
use crate::flaw::Flaw;

/// What a verifier should make of a deviation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The challenge missed it. That shows that its twin is refused for the deviation alone.
    Unseen,
    /// It is refused.
    Refused,
    /// It is refused, but not by a verifier with this flaw.
    Exploits(Flaw),
}

/// A cheater's signature.
pub struct Cheat {
    /// The deviation.
    pub name: String,
    /// What it claims.
    pub statement: Statement,
    /// What the verifier is given.
    pub signature: Vec<u8>,
    /// What must come of it.
    pub verdict: Verdict,
}

impl Cheat {
    /// A forgery of the prover's statement, for a verifier with the prover's flaw.
    fn new(name: impl Into<String>, prover: &Prover, signature: Vec<u8>) -> Self {
        let verdict =
            if prover.flaw == Flaw::None { Verdict::Refused } else { Verdict::Exploits(prover.flaw) };
        Self { name: name.into(), statement: prover.statement.clone(), signature, verdict }
    }

    fn judged(self, verdict: Verdict) -> Self {
        Self { verdict, ..self }
    }
}

/// Every cheat. The sets share their code, so the quickest stands for all.
pub fn cheats() -> Vec<Cheat> {
    let key = SecretKey::new(&FAST_1, &[1; 32]);
    let honest = Prover::new(&key, &Statement::example(&key.public), &[0; 32]);
    [instances::all(&honest, &key.x), transcripts::all(&honest), encodings::all(&honest)]
        .into_iter()
        .flatten()
        .collect()
}

/// One cheat twice: against the real verifier's hashes, and against those of one that does not bind `label`.
fn both_ways(
    name: &str,
    prover: &Prover,
    label: &'static str,
    cheat: impl Fn(&Prover) -> Vec<u8>,
) -> [Cheat; 2] {
    [(name.to_string(), Flaw::None), (format!("{name}, hashed without the defence"), Flaw::Unbound(label))]
        .map(|(name, flaw)| {
            let prover = Prover { flaw, ..prover.clone() };
            Cheat::new(name, &prover, cheat(&prover))
        })
}

/// `signature` with one bit changed.
fn flipped(mut signature: Vec<u8>, byte: usize) -> Vec<u8> {
    signature[byte] ^= 1;
    signature
}
