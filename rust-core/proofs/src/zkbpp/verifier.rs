//! Verify, in Scheme 1 of *Post-Quantum Zero-Knowledge and Signatures from Symmetric-Key Primitives*.

use pqveil_primitives::boolean::Circuit;
use pqveil_primitives::codec::Reader;

use super::commitments::Commitments;
use super::views::{Seat, Tapes, simulate};
use super::{LANES, PARTIES, Sizes, Statement, challenge};
use crate::SALT_BYTES;

/// One repetition of a proof.
struct Response<'a> {
    opened: [Seat<'a>; 2],
    hidden: usize,
    hash: &'a [u8],
    unruh: &'a [u8],
}

impl<'a> Response<'a> {
    fn read(
        sizes: &Sizes,
        and_gates: usize,
        repetition: usize,
        party: usize,
        reader: &mut Reader<'a>,
    ) -> Option<Self> {
        let hidden = (party + 2) % PARTIES;
        let (hash, unruh) = (reader.take(sizes.digest)?, reader.take(sizes.unruh(hidden))?);
        let ands = reader.take(sizes.ands)?;
        let (first, second) = (reader.take(sizes.seed)?, reader.take(sizes.seed)?);
        let input = reader.take(sizes.input - sizes.given_input(hidden))?;
        let padding = ands.last().map_or(0, |byte| byte & ((1 << (and_gates.wrapping_neg() % 8)) - 1));
        let opened = [
            Seat { repetition, party, seed: first, input, ands: &[] },
            Seat { repetition, party: (party + 1) % PARTIES, seed: second, input, ands },
        ];
        (party < PARTIES && padding == 0).then_some(Self { opened, hidden, hash, unruh })
    }
}

/// The length of a whole proof that begins as `start` does. It varies with the challenge, whose missing bytes count as zero.
pub fn proof_bytes(statement: &Statement<impl Circuit>, start: &[u8]) -> usize {
    let sizes = Sizes::of(statement);
    let claimed: Vec<u8> =
        start.iter().copied().chain(core::iter::repeat(0)).take(challenge::length(sizes.params)).collect();
    let responses = (0..sizes.params.repetitions()).map(|repetition| {
        let hidden = (challenge::party(&claimed, repetition) + 2) % PARTIES;
        let opened = sizes.ands + 2 * sizes.seed + sizes.input - sizes.given_input(hidden);
        sizes.digest + sizes.unruh(hidden) + opened
    });
    claimed.len() + SALT_BYTES + responses.sum::<usize>()
}

/// Whether `proof`, which may be any bytes, is valid.
#[must_use]
pub fn verify(statement: &Statement<impl Circuit>, proof: &[u8]) -> bool {
    let sizes = &Sizes::of(statement);
    let mut reader = Reader::new(proof);
    let Some((claimed, salt)) = reader.take(challenge::length(sizes.params)).zip(reader.take(SALT_BYTES))
    else {
        return false;
    };
    let and_gates = statement.circuit.and_gates();
    let responses: Option<Vec<Response>> = (0..sizes.params.repetitions())
        .map(|repetition| {
            Response::read(sizes, and_gates, repetition, challenge::party(claimed, repetition), &mut reader)
        })
        .collect();
    let Some(responses) = responses.filter(|_| reader.rest().is_empty()) else {
        return false;
    };

    let mut commitments = Commitments::new(sizes);
    for batch in responses.chunks(LANES) {
        let tapes = [0, 1]
            .map(|i| Tapes::expand(sizes, salt, batch.iter().map(|response| response.opened[i]).collect()));
        let views = simulate(sizes, statement.circuit, &tapes);
        tapes.iter().zip(&views).for_each(|(tapes, views)| commitments.add(tapes, views));
        for (lane, response) in batch.iter().enumerate() {
            let entry = commitments.entry(response.opened[0].repetition, response.hidden);
            entry.hash.copy_from_slice(response.hash);
            entry.unruh.copy_from_slice(response.unruh);
            // The hidden share of the output is whatever makes the statement true.
            let opened = views[0].outputs.get(lane).iter().zip(views[1].outputs.get(lane));
            for ((share, whole), (a, b)) in entry.output.iter_mut().zip(statement.output).zip(opened) {
                *share = whole ^ a ^ b;
            }
        }
    }
    // Whole bytes are compared, so the challenge's padding is checked too.
    challenge::derive(statement, &commitments, salt) == claimed
}
