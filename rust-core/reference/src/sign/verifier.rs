//! The verifier. It recomputes the tree's commitment and the messages, and the last challenge vouches for both.

use super::repetition::{Repetition, encode_message};
use super::shares::{Sizes, halves};
use super::vector::Vector;
use super::{FAST, PROFILES, Statement};
use crate::flaw::{Check, Flaw};
use crate::format::HEADER_BYTES;
use crate::opening::{self, Opening};
use crate::seed_tree::SALT_BYTES;

/// Whether `signature`, which may be any bytes, is valid.
pub fn verify(statement: &Statement, signature: &[u8]) -> bool {
    verify_with_flaw(statement, signature, Flaw::None)
}

/// As [`verify`], without one defence.
pub fn verify_with_flaw(statement: &Statement, signature: &[u8], flaw: Flaw) -> bool {
    replay(statement, signature, flaw).is_some()
}

fn replay(statement: &Statement, mut bytes: &[u8], flaw: Flaw) -> Option<()> {
    let header = bytes.split_off(..HEADER_BYTES)?;
    let profile = PROFILES.into_iter().find(|profile| profile.id == header[2]).unwrap_or(FAST);
    flaw.require(Check::Header, header == statement.header(&profile))?;

    let (shape, sizes) = (&profile.shape, Sizes::of(&statement.signers));
    let salt = bytes.split_off(..SALT_BYTES)?;
    let corrections = bytes.split_off(..shape.tau * sizes.corrected.bytes())?;
    let published = bytes.split_off(..shape.tau * sizes.published.bytes())?;
    let opening = Opening::from_bytes(shape, bytes)?;
    let tree = opening.tree(shape, salt, flaw)?;

    let mut transcript = statement.transcript(&profile, flaw);
    transcript.append("salt", salt).append("tree", &tree.commitment(&opening.commitments));
    transcript.append("corrections", corrections);
    let checks = Repetition::draw(&transcript, &statement.signers, shape.tau);

    let mut messages = Vec::new();
    for (i, hidden) in opening::hidden_leaves(shape, &opening.challenge).into_iter().enumerate() {
        let read = |size, all: &[u8]| Vector::from_bytes(size, all.chunks(size.bytes()).nth(i)?, flaw);
        let (correction, values) = (read(sizes.corrected, corrections)?, read(sizes.published, published)?);
        for (bit, [lower, mut upper]) in halves(&tree, sizes.shared, i, Some(hidden)).into_iter().enumerate()
        {
            let message = if hidden >> bit & 1 == 1 {
                checks[i].message(&values, &lower)
            } else {
                upper.add(&correction);
                checks[i].expected(&values).minus(&checks[i].message(&values, &upper))
            };
            messages.extend(encode_message(statement.signers.function(), message, flaw));
        }
    }
    transcript.append("published", published).append("messages", &messages);
    opening.check(shape, &transcript, flaw)
}
