//! The round in which newcomers get their components.
//!
//! Every other party vouches for every component: with a copy, or with a digest where it or the newcomer lacks that
//! one. At least two parties stay, so one liar is always contradicted.

use pqveil_primitives::secret::{Secret, equal};

use super::epoch::{COMPONENT_BYTES, Components, DIGEST_BYTES, digest_of};
use super::members::Indices;
use super::rounds::{Rounds, cheating};
use crate::blocks::machine::Outcome;

/// A party that stays has `given`: its components, and its digest unless it is among the `lacking`.
/// A newcomer gets the same in return.
pub async fn run(
    rounds: &mut Rounds,
    newcomers: Indices,
    given: Option<(&Components, Option<&[u8]>)>,
    lacking: Indices,
) -> Outcome<Option<(Components, Secret<u8>)>> {
    let (party, members) = (rounds.party, rounds.parties);
    let body = |peer: u8| {
        let Some((components, own_digest)) = given.filter(|_| newcomers.has(peer)) else {
            return Secret::zeroed(0);
        };
        let their_digest = digest_of(peer, components.get(peer));
        let mut parts = vec![own_digest.unwrap_or(&[0; DIGEST_BYTES]), &their_digest];
        parts.extend(members.except(party).except(peer).each().map(|index| components.get(index)));
        Secret::concat(&parts)
    };
    let full_length = 2 * DIGEST_BYTES + (members.count() - 2) * COMPONENT_BYTES;
    let length = |peer: u8| if given.is_none() && !newcomers.has(peer) { full_length } else { 0 };
    let theirs = rounds.exchange_each(&body, &length).await?;
    if given.is_some() {
        return Ok(None);
    }

    let opinions = || rounds.peers.iter().zip(&theirs).filter(|&(&peer, _)| !newcomers.has(peer));
    let copies = || {
        opinions().flat_map(|(&peer, body)| {
            members
                .except(party)
                .except(peer)
                .each()
                .zip(body[2 * DIGEST_BYTES..].chunks_exact(COMPONENT_BYTES))
        })
    };
    let mut components = Components::zeroed();
    copies().for_each(|(index, copy)| components.get_mut(index).copy_from_slice(copy));
    if !copies().all(|(index, copy)| equal(copy, components.get(index))) {
        return Err(cheating("two copies of a component differ"));
    }
    let digest = &opinions().next().expect("two parties stay").1[DIGEST_BYTES..][..DIGEST_BYTES];
    for (&peer, body) in opinions() {
        if !lacking.has(peer) && !equal(&body[..DIGEST_BYTES], &digest_of(peer, components.get(peer))) {
            return Err(cheating("a component does not match its digest"));
        }
        if !equal(&body[DIGEST_BYTES..][..DIGEST_BYTES], digest) {
            return Err(cheating("the digests of a component differ"));
        }
    }
    Ok(Some((components, Secret::copy_of(digest))))
}
