//! The challenge: a party's number for each repetition, in two bits from the top of a byte, the low bit first.

use pqveil_primitives::secret::{Public, declassify};
use pqveil_primitives::symmetric::Sponge;

use super::commitments::Commitments;
use super::{PARTIES, Params, Statement};

pub const fn length(params: Params) -> usize {
    params.repetitions().div_ceil(4)
}

/// The hash that gives the challenge, H3 in the Picnic specification.
pub fn derive<C>(statement: &Statement<C>, commitments: &Commitments, salt: &[u8]) -> Vec<u8> {
    let Statement { params, binding, message, .. } = *statement;
    let hash = |parts: &[&[u8]]| {
        let mut sponge = Sponge::shake(params.level);
        parts
            .iter()
            .fold(sponge.absorb(&[1]), |sponge, part| sponge.absorb(part))
            .bytes(params.level.digest_bytes())
    };
    let Commitments { outputs, hashes, unruh, .. } = commitments;
    let first = hash(&[outputs, hashes, unruh, binding, salt, message]);
    declassify(&first[..], Public::Challenge);
    let parties = core::iter::successors(Some(first), |digest| Some(hash(&[digest])))
        .flatten()
        .flat_map(|byte| [6, 4, 2, 0].map(|shift| byte >> shift & 3))
        .filter(|&pair| usize::from(pair) < PARTIES);
    let mut challenge = vec![0; length(params)];
    for (repetition, party) in (0..params.repetitions()).zip(parties) {
        challenge[repetition / 4] |= party.reverse_bits() >> (2 * (repetition % 4));
    }
    challenge
}

/// The first party that a repetition opens. A bad encoding gives 3.
pub fn party(challenge: &[u8], repetition: usize) -> usize {
    usize::from((challenge[repetition / 4] << (2 * (repetition % 4))).reverse_bits() & 3)
}
