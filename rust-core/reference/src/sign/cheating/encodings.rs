//! True proofs in spellings that the format does not allow. Each is hashed as it is spelt.

use super::{Forgery, Setting, flawed, open_hiding_last_leaf};
use crate::flaw::{Check, Flaw};
use crate::sign::Function;
use crate::sign::prover::Prover;
use crate::sign::shares::Sizes;
use crate::{bits, opening};

pub fn all(Setting { plain, ring, .. }: &Setting) -> Vec<Forgery> {
    let Function { n, m, .. } = *plain.function();
    let mut all = framing(plain);
    for byte in [243, 255] {
        let mut prover = flawed(plain, Flaw::Unchecked(&[Check::TritBytes]));
        prover.correct();
        let mut packed = prover.corrections.iter_mut().flat_map(|correction| &mut correction[n / 8..]);
        *packed.find(|packed| **packed == byte - 243).expect("one of over 1,400 bytes") = byte;
        prover.commit();
        prover.publish();
        prover.respond();
        all.push(Forgery::new(format!("a trit byte of {byte}"), &prover, prover.open()));
    }

    let trits = flawed(ring, Flaw::Unchecked(&[Check::TritPadding]));
    let bits = flawed(plain, Flaw::Unchecked(&[Check::BitPadding]));
    let add_to_last = |bytes: &mut [u8], value: u8| bytes[bytes.len() - 1] += value;
    let after_correction = 3u8.pow((Sizes::of(&ring.statement.signers).corrected.trits % 5) as u32);
    all.extend([
        padded(
            "a trit after a correction",
            &trits,
            |correction| add_to_last(correction, after_correction),
            |_| (),
        ),
        padded("a trit after d", &trits, |_| (), |published| add_to_last(published, 2 * 81)),
    ]);
    for bit in m..m.next_multiple_of(8) {
        all.push(padded(&format!("bit {bit} of z"), &bits, |_| (), |z| bits::flip(z, bit)));
    }
    all
}

/// Edits the first repetition and hides its last leaf, so that a verifier that skips the check accepts whether it
/// then drops the padding or computes with it.
fn padded(
    name: &str,
    prover: &Prover,
    correction: impl Fn(&mut [u8]),
    published: impl Fn(&mut [u8]),
) -> Forgery {
    let mut prover = prover.clone();
    prover.correct();
    correction(&mut prover.corrections[0]);
    prover.commit();
    prover.publish();
    published(&mut prover.published[0]);
    prover.respond();
    Forgery::new(name, &prover, open_hiding_last_leaf(&prover, 0))
}

/// The header, the length and the room for the opening.
fn framing(plain: &Prover) -> Vec<Forgery> {
    let ready = plain.clone().ready();
    let shape = &ready.profile.shape;
    let opening_nodes = |count| {
        ready.answer(
            ready.grind_for(|a| a.zero_bits >= shape.w && opening::size(shape, &a.challenge) == count),
        )
    };
    let valid = opening_nodes(shape.t_open - 1);
    let flipped = |bit| {
        let mut signature = valid.clone();
        bits::flip(&mut signature, bit);
        signature
    };
    let cases: [(_, _, &[Check]); 8] = [
        ("another version", flipped(1), &[Check::Header]),
        ("the other function's version", [&[valid[0] ^ 3], &valid[1..]].concat(), &[Check::Header]),
        ("another kind", flipped(8), &[Check::Header]),
        ("an unknown profile", flipped(23), &[Check::Header]),
        ("the opening's last bit set", flipped(8 * valid.len() - 1), &[Check::ZeroPadding]),
        ("a trailing zero", [&valid[..], &[0]].concat(), &[Check::Length]),
        (
            "the opening's padding left off",
            valid[..valid.len() - shape.seed_bytes()].to_vec(),
            &[Check::Length],
        ),
        (
            "an opening one node too large",
            opening_nodes(shape.t_open + 1),
            &[Check::Length, Check::OpeningFits],
        ),
    ];
    cases
        .map(|(name, bytes, checks)| Forgery::new(name, &flawed(plain, Flaw::Unchecked(checks)), bytes))
        .into()
}
