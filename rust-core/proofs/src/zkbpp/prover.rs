//! Prove, in Scheme 1 of *Post-Quantum Zero-Knowledge and Signatures from Symmetric-Key Primitives*.

use pqveil_primitives::boolean::Circuit;
use pqveil_primitives::secret::Secret;

use super::commitments::Commitments;
use super::views::{Seat, Tapes, simulate};
use super::{LANES, LAST_PARTY, PARTIES, Sizes, Statement, challenge};
use crate::SALT_BYTES;

/// Appends a proof. Two different proofs from the same [randomness](super::Params::randomness_bytes) reveal `input`.
pub fn prove(statement: &Statement<impl Circuit>, input: &[u8], randomness: &[u8], proof: &mut Vec<u8>) {
    let sizes = &Sizes::of(statement);
    let repetitions = sizes.params.repetitions();
    let (seeds, salt) = randomness.split_at(sizes.params.randomness_bytes() - SALT_BYTES);
    let seed =
        |repetition: usize, party: usize| &seeds[(PARTIES * repetition + party) * sizes.seed..][..sizes.seed];

    let mut commitments = Commitments::new(sizes);
    let mut batches = Vec::new();
    for first in (0..repetitions).step_by(LANES) {
        let lanes = LANES.min(repetitions - first);
        let seat = |party, lane| Seat {
            repetition: first + lane,
            party,
            seed: seed(first + lane, party),
            input: &[],
            ands: &[],
        };
        let [zero, one] = [0, 1]
            .map(|party| Tapes::expand(sizes, salt, (0..lanes).map(|lane| seat(party, lane)).collect()));
        let last_inputs = Secret::build(lanes * sizes.input, |shares| {
            for lane in 0..lanes {
                let others = zero.split(sizes, lane).0.iter().zip(one.split(sizes, lane).0);
                shares.extend(input.iter().zip(others).map(|(whole, (a, b))| whole ^ a ^ b));
            }
        });
        let last_seat = |lane| Seat {
            input: &last_inputs[lane * sizes.input..][..sizes.input],
            ..seat(LAST_PARTY, lane)
        };
        let tapes = [zero, one, Tapes::expand(sizes, salt, (0..lanes).map(last_seat).collect())];
        let views = simulate(sizes, statement.circuit, &tapes);
        tapes.iter().zip(&views).for_each(|(tapes, views)| commitments.add(tapes, views));
        drop(tapes);
        batches.push((views, last_inputs));
    }

    let challenge = challenge::derive(statement, &commitments, salt);
    let longest = sizes.digest + sizes.unruh(LAST_PARTY) + sizes.ands + 2 * sizes.seed + sizes.input;
    proof.reserve_exact(challenge.len() + SALT_BYTES + repetitions * longest);
    proof.extend_from_slice(&challenge);
    proof.extend_from_slice(salt);
    for repetition in 0..repetitions {
        let ((views, last_inputs), lane) = (&batches[repetition / LANES], repetition % LANES);
        let [first, second, hidden] =
            [0, 1, 2].map(|i| (challenge::party(&challenge, repetition) + i) % PARTIES);
        let entry = commitments.entry(repetition, hidden);
        let last_input = &last_inputs[lane * sizes.input..][..sizes.input - sizes.given_input(hidden)];
        for field in [
            entry.hash,
            entry.unruh,
            views[second].ands.get(lane),
            seed(repetition, first),
            seed(repetition, second),
            last_input,
        ] {
            proof.extend_from_slice(field);
        }
    }
}
