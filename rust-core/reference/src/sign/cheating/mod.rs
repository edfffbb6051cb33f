//! Signers that cheat: each is the honest one with one deviation.

mod challenges;
mod encodings;
mod statements;
mod witnesses;

use super::prover::Prover;
use super::{FAST, Function, SecretKey, Signers, Statement};
use crate::flaw::Flaw;
use crate::{gf3, opening};

/// A signature that must be refused.
pub struct Forgery {
    /// The deviation.
    pub name: String,
    /// What it claims.
    pub statement: Statement,
    /// What the verifier is given.
    pub signature: Vec<u8>,
    /// The flaw that would let it pass, or `None` if no single one would.
    pub exploits: Option<Flaw>,
}

impl Forgery {
    /// A forgery of the prover's statement, for a verifier with the prover's flaw.
    fn new(name: impl Into<String>, prover: &Prover, signature: Vec<u8>) -> Self {
        let exploits = Some(prover.flaw).filter(|&flaw| flaw != Flaw::None);
        Self { name: name.into(), statement: prover.statement.clone(), signature, exploits }
    }
}

/// Every forgery. The profiles share their code, so the quickest stands for all.
pub fn forgeries(function: &'static Function) -> Vec<Forgery> {
    let setting = Setting::new(function);
    let families = [statements::all, witnesses::all, challenges::all, encodings::all];
    families.iter().flat_map(|family| family(&setting)).collect()
}

/// Valid signatures, made without a secret, under the keys that are therefore refused: B times a constant vector.
pub fn under_weak_keys(function: &'static Function) -> [Forgery; 3] {
    [0, 1, 2].map(|trit| {
        let y = function.times_b(&vec![trit; function.m]);
        let key = SecretKey { function, seed: [0; 32], x: vec![0; function.n], y };
        let mut prover = honest(&key, key.alone());
        // The proof is about `z + (1 − 2z)·t`, where z = s. That is 1 if t is the complement of s, and 2 if t is 2.
        prover
            .witnesses
            .iter_mut()
            .flat_map(|witness| &mut witness.trits)
            .for_each(|t| *t = [*t, 1 - *t, 2][usize::from(trit)]);
        Forgery::new(format!("B times all {trit}"), &prover, prover.clone().finish())
    })
}

/// What every cheat starts from: honest provers that have made no move yet.
struct Setting {
    key: SecretKey,
    /// No member, but its y is the members' keys weighted by `mix`, which sums to 1.
    outsider: SecretKey,
    mix: Vec<u8>,
    plain: Prover,
    ring: Prover,
}

impl Setting {
    fn new(function: &'static Function) -> Self {
        let [key, other, outsider] = [1, 2, 3].map(|seed| SecretKey::new(function, &[seed; 32]));
        let planted = gf3::sub(&gf3::add(&key.y, &other.y), &outsider.y);
        let ring = Signers::ring(vec![key.y.clone(), other.y, planted.clone()]);
        let mix = gf3::add(&[1; 3], &ring.selector(&planted));
        let [plain, ring] = [key.alone(), ring].map(|signers| honest(&key, signers));
        Self { key, outsider, mix, plain, ring }
    }
}

fn honest(key: &SecretKey, signers: Signers) -> Prover {
    Prover::new(key, &FAST, &Statement::example(signers), &[0; 32])
}

fn flawed(prover: &Prover, flaw: Flaw) -> Prover {
    Prover { flaw, ..prover.clone() }
}

/// One cheat twice: against the real verifier's hashes, and against those of a verifier with `flaw`.
fn both_ways(name: &str, prover: &Prover, flaw: Flaw, cheat: impl Fn(Prover) -> Vec<u8>) -> [Forgery; 2] {
    [(name.to_string(), Flaw::None), (format!("{name}, hashed without the defence"), flaw)].map(
        |(name, flaw)| {
            let prover = flawed(prover, flaw);
            Forgery::new(name, &prover, cheat(prover.clone()))
        },
    )
}

/// Grinds until a repetition hides its last leaf. The verifier then knows every lower half, and uses neither that
/// repetition's corrections nor its expected message.
fn open_hiding_last_leaf(prover: &Prover, repetition: usize) -> Vec<u8> {
    let shape = &prover.profile.shape;
    prover.answer(prover.grind_for(|attempt| {
        attempt.zero_bits >= shape.w
            && opening::hidden_leaves(shape, &attempt.challenge)[repetition] == (1 << shape.depth) - 1
            && opening::is_usable(shape, attempt)
    }))
}
