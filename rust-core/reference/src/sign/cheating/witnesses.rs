//! False witnesses. Each breaks one row of the messages and no other.

use super::{Forgery, Setting, both_ways};
use crate::flaw::{Check, Flaw};
use crate::gf3;
use crate::gf3_pow49::DEGREE;
use crate::sign::Function;
use crate::sign::prover::Prover;

pub fn all(Setting { key, outsider, mix, plain, ring }: &Setting) -> Vec<Forgery> {
    let Function { n, m, .. } = *key.function;
    let zero = vec![0; n];
    let key_row = Flaw::Unchecked(&[Check::KeyRow]);
    let square_row = Flaw::Unchecked(&[Check::SquareRow]);
    let last = plain.profile.shape.tau - 1;
    let member = ring.statement.signers.selector(&key.y);
    let pairs = [
        both_ways("a wrong x", plain, key_row, claiming(&outsider.x, &[])),
        both_ways("a t with its first trit off", plain, key_row, nudging(0, 0)),
        both_ways("a t with its last trit off", plain, key_row, nudging(last, m - 1)),
        both_ways("a key outside the ring", ring, key_row, claiming(&outsider.x, &member)),
        both_ways("an affine mix of members' keys", ring, square_row, claiming(&outsider.x, mix)),
        both_ways("a c that is not a squared", ring, square_row, nudging(last, m + DEGREE - 1)),
        both_ways(
            "the zero selector",
            ring,
            Flaw::Unchecked(&[Check::SelectorRow]),
            claiming(&zero, &[0; 3]),
        ),
        both_ways("a z that is not of the shared x", plain, Flaw::Unchecked(&[Check::BitsRow]), foreign_z),
        both_ways(
            "a d from the other square root",
            ring,
            Flaw::Unchecked(&[Check::MaskedSumRow]),
            other_root,
        ),
    ];
    pairs.into_iter().flatten().collect()
}

fn claiming(x: &[u8], e: &[u8]) -> impl Fn(Prover) -> Vec<u8> {
    move |mut prover| {
        prover.take_witness(x, e);
        prover.finish()
    }
}

/// Adds one to a single trit of a single witness.
fn nudging(repetition: usize, place: usize) -> impl Fn(Prover) -> Vec<u8> {
    move |mut prover| {
        gf3::add_multiple(&mut prover.witnesses[repetition].trits[place..], 1, &[1]);
        prover.finish()
    }
}

/// Shares x = 0, and publishes the z of a true preimage under B.
fn foreign_z(prover: Prover) -> Vec<u8> {
    let mut shared = prover.clone();
    shared.take_witness(&vec![0; prover.function().n], &[]);
    publishing_from(shared, prover)
}

/// The square's row only says `(d − a)² = r²`, which `d = a − r` satisfies too.
fn other_root(prover: Prover) -> Vec<u8> {
    let mut negated = prover.clone();
    for witness in &mut negated.witnesses {
        let end = witness.trits.len() - DEGREE;
        let e = &mut witness.trits[prover.function().m + DEGREE..end];
        e.copy_from_slice(&gf3::neg(e));
    }
    publishing_from(prover, negated)
}

/// Commits to one prover's witnesses, and takes z and d from another's.
fn publishing_from(mut prover: Prover, other: Prover) -> Vec<u8> {
    prover.correct();
    prover.commit();
    prover.witnesses = other.witnesses;
    prover.publish();
    prover.respond();
    prover.open()
}
