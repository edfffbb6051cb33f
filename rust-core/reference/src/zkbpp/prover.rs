//! The prover. Its state is public, so that a cheat can change it between moves.

use std::array::from_fn;

use super::{SALT_BYTES, Statement, View, Wire, encode_challenge};
use crate::bits::xor;
use crate::flaw::Flaw;

/// A proof in the making.
#[derive(Clone)]
pub struct Prover<'a> {
    /// What is claimed.
    pub statement: Statement<'a>,
    /// Enters every tape.
    pub salt: Vec<u8>,
    /// Each repetition's three parties.
    pub views: Vec<[View; 3]>,
    /// It hashes its challenge as a verifier with this flaw does.
    pub flaw: Flaw,
}

impl<'a> Prover<'a> {
    /// Runs and commits to every repetition. `coins` are the seeds, by repetition and party, and then the salt.
    pub fn new(statement: &Statement<'a>, input: &[u8], coins: &[u8]) -> Self {
        Self::deviating(statement, input, coins, |_, _| 0)
    }

    /// As [`Self::new`], but the parties add `error(repetition, gate)` to their shares of each AND gate.
    pub fn deviating(
        statement: &Statement<'a>,
        input: &[u8],
        coins: &[u8],
        error: impl Fn(usize, usize) -> Wire,
    ) -> Self {
        let (seeds, salt) = coins.split_at(coins.len() - SALT_BYTES);
        let mut prover =
            Self { statement: statement.clone(), salt: salt.to_vec(), views: Vec::new(), flaw: Flaw::None };
        for (repetition, seeds) in seeds.chunks(3 * statement.params.seed_bytes).enumerate() {
            prover.views.push(prover.run(repetition, input, seeds, |gate| error(repetition, gate)));
        }
        prover
    }

    /// One repetition, from its three seeds.
    pub fn run(
        &self,
        repetition: usize,
        input: &[u8],
        seeds: &[u8],
        error: impl Fn(usize) -> Wire,
    ) -> [View; 3] {
        let statement = &self.statement;
        let seeds: Vec<&[u8]> = seeds.chunks(statement.params.seed_bytes).collect();
        let mut views = from_fn(|party| View { seed: seeds[party].to_vec(), ..View::default() });
        let tapes = from_fn(|party| statement.draw_tape(&mut views[party], &self.salt, repetition, party));
        views[2].input = xor(input, &xor(&views[0].input, &views[1].input));
        statement.compute(&mut views, &tapes, |gate, shares| shares ^ error(gate));
        views.iter_mut().enumerate().for_each(|(party, view)| statement.commit(view, party));
        views
    }

    /// The hashed challenge.
    pub fn challenge(&self) -> Vec<usize> {
        self.statement.challenge(&self.views, &self.salt, self.flaw)
    }

    /// The proof.
    pub fn finish(&self) -> Vec<u8> {
        self.answer(&self.challenge())
    }

    /// The proof that answers any challenge.
    pub fn answer(&self, challenge: &[usize]) -> Vec<u8> {
        let mut proof = [encode_challenge(challenge), self.salt.clone()].concat();
        for (views, &e) in self.views.iter().zip(challenge) {
            let [first, second, hidden] = from_fn(|j| &views[(e + j) % 3]);
            let input: &[u8] = if e == 0 { &[] } else { &views[2].input };
            proof.extend(
                [&hidden.commitment, &hidden.unruh, &second.messages, &first.seed, &second.seed, input]
                    .concat(),
            );
        }
        proof
    }
}
