//! Cheating on the challenges: answering them out of turn, choosing them, or skimping on grinding.

use super::{Forgery, Setting, both_ways, flawed, open_hiding_last_leaf};
use crate::flaw::{Check, Flaw};
use crate::grinding::Attempt;
use crate::opening;
use crate::sign::Function;
use crate::sign::prover::Prover;
use crate::sign::repetition::square_row;
use crate::sign::shares::Sizes;
use crate::sign::vector::Vector;
use crate::{bits, gf3};

pub fn all(Setting { key, outsider, mix, plain, ring }: &Setting) -> Vec<Forgery> {
    let mut keyless = plain.clone();
    keyless.take_witness(&vec![0; key.function.n], &[]);
    let mut mixing = ring.clone();
    mixing.take_witness(&outsider.x, mix);
    let lucky = (0..=u8::MAX)
        .map(|byte| Prover::new(key, &plain.profile, &plain.statement, &[byte; 32]))
        .find(|prover| unseen_place(prover).is_some())
        .expect("two trees in three have such a place");

    let corrections = Flaw::Unbound("corrections");
    let pairs = [
        both_ways("a t corrected after the permutation", &keyless, corrections, late_corrections),
        both_ways("a c corrected after the weights", &mixing, corrections, late_corrections),
        both_ways("a z changed after the last challenge", &lucky, Flaw::Unbound("published"), late_z),
        both_ways("messages made without the key", &keyless, Flaw::Unbound("messages"), Prover::finish),
        both_ways("a hidden leaf's commitment changed", plain, Flaw::Unbound("tree"), other_commitment),
    ];
    let mut all: Vec<Forgery> = pairs.into_iter().flatten().collect();
    all.push(Forgery::new("a d changed after the last challenge", ring, late_d(ring.clone())));

    let shape = &plain.profile.shape;
    let hasty = flawed(plain, Flaw::Unchecked(&[Check::LastGrinding])).ready();
    let attempt =
        hasty.grind_for(|a| a.zero_bits == shape.w - 1 && opening::size(shape, &a.challenge) <= shape.t_open);
    all.push(Forgery::new("a counter one zero bit short", &hasty, hasty.answer(attempt)));

    let choosy = flawed(plain, Flaw::Unchecked(&[Check::Challenge])).ready();
    for bit in [0, shape.tau * shape.depth - 1] {
        all.push(Forgery::new(
            format!("a challenge with bit {bit} wrong"),
            &choosy,
            nearly_challenge(&choosy, bit),
        ));
    }
    all
}

/// Once the check is known, t can take in the key row's error through B's identity, and c the square row's.
fn late_corrections(mut prover: Prover) -> Vec<u8> {
    let function @ &Function { m, t, .. } = prover.function();
    prover.correct();
    prover.commit();
    for (check, witness) in prover.checks.iter().zip(&mut prover.witnesses) {
        let published = check.masked(witness);
        let error = check.expected(&published).minus(&check.message(&published, witness)).trits;
        for (place, &error) in (m - t..m).zip(&error) {
            gf3::add_multiple(
                &mut witness.trits[check.sources[place]..],
                1 + published.bits[place],
                &[error],
            );
        }
        gf3::add_multiple(&mut witness.trits[m..], 1, error.get(square_row(function)..).unwrap_or_default());
    }
    prover.correct();
    prover.publish();
    prover.respond();
    prover.open()
}

/// A repetition, and a place where t is zero in all its lower halves: their messages ignore that bit of z.
fn unseen_place(prover: &Prover) -> Option<(usize, usize)> {
    let is_unseen =
        |halves: &[[Vector; 2]], place: usize| halves.iter().all(|[lower, _]| lower.trits[place] == 0);
    let mut repetitions = prover.parties.halves.iter().enumerate();
    repetitions
        .find_map(|(i, halves)| Some((i, (0..prover.function().m).find(|&place| is_unseen(halves, place))?)))
}

fn late_z(prover: Prover) -> Vec<u8> {
    let (repetition, source) = unseen_place(&prover).expect("a lucky tree");
    let mut prover = prover.ready();
    let place = prover.checks[repetition].sources.iter().position(|&s| s == source).expect("a permutation");
    bits::flip(&mut prover.published[repetition], place);
    open_hiding_last_leaf(&prover, repetition)
}

/// No single flaw lets this pass: every message has `d·a` in it, so the messages bind d as well.
fn late_d(prover: Prover) -> Vec<u8> {
    let mut prover = prover.ready();
    let size = Sizes::of(&prover.statement.signers).published;
    let mut values = Vector::from_bytes(size, &prover.published[0], Flaw::None).expect("an honest spelling");
    gf3::add_multiple(&mut values.trits, 1, &[1]);
    prover.published[0] = values.to_bytes();
    open_hiding_last_leaf(&prover, 0)
}

fn other_commitment(prover: Prover) -> Vec<u8> {
    let shape = prover.profile.shape;
    let mut signature = prover.finish();
    let before_seeds = signature.len() - shape.t_open * shape.seed_bytes() - 1;
    signature[before_seeds] ^= 1;
    signature
}

fn nearly_challenge(ready: &Prover, bit: usize) -> Vec<u8> {
    let altered = |mut attempt: Attempt| {
        bits::flip(&mut attempt.challenge, bit);
        attempt
    };
    let attempt =
        ready.grind_for(|attempt| opening::is_usable(&ready.profile.shape, &altered(attempt.clone())));
    ready.answer(altered(attempt))
}
