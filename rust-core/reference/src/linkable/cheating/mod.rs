//! Signers that prove something false, each with the one flaw that would let it through.
//!
//! A cheat proves only the constraints that it meets, and hashes its transcript as the flawed verifier would.

mod transcripts;
mod witnesses;

use super::{Link, MemberKey, Ring, Statement, selector};
use crate::constraints::Witness;
use crate::flaw::Flaw;
use crate::vole::Prover;

/// The key at `POSITION` in the usual ring, which has `SIZE` members.
pub(super) const MEMBER: MemberKey = MemberKey([1; 24]);
const POSITION: usize = 10;
const SIZE: usize = 13;
/// A key that is in no ring.
const OUTSIDER: MemberKey = MemberKey([3; 24]);

/// A signature, and what its verifier is told.
pub struct Case {
    /// How it deviates.
    pub name: &'static str,
    /// A forgery's statement has the flaw that it exploits.
    pub statement: Statement,
    /// The signature.
    pub signature: Vec<u8>,
}

/// Every forgery.
pub fn forgeries() -> Vec<Case> {
    let groups = [
        witnesses::outsiders(),
        witnesses::selectors(),
        witnesses::second_tags(),
        transcripts::replays(),
        transcripts::kinds(),
        transcripts::late_choices(),
    ];
    groups.into_iter().flatten().collect()
}

/// Selectors that no signer makes, and that name member 0. They are valid, and give that member no other tag.
pub(super) fn odd_but_true() -> Vec<Case> {
    let statement = Statement::example(&MEMBER, Ring::around(&MEMBER.member(), SIZE, 0), Flaw::None);
    let mut empty = selector(POSITION);
    empty[3] = 0;
    [("an empty digit", empty), ("a position past the end", selector(SIZE))]
        .map(|(name, selector)| case(name, statement.clone(), &statement.witness(&MEMBER, selector)))
        .into()
}

/// The member's true statement, in the usual ring.
pub(super) fn by_member(flaw: Flaw) -> Statement {
    Statement::example(&MEMBER, Ring::around(&MEMBER.member(), SIZE, POSITION), flaw)
}

fn with_tag(statement: &Statement, change: impl Fn(&Link) -> Vec<u8>) -> Statement {
    let link = statement.link.as_ref().map(|link| Link { tag: change(link), ..*link });
    Statement { link, ..statement.clone() }
}

/// The member signs a `statement` with its true witness.
fn signed(name: &'static str, statement: Statement) -> Case {
    let witness = statement.witness(&MEMBER, selector(POSITION));
    case(name, statement, &witness)
}

fn case(name: &'static str, statement: Statement, witness: &Witness) -> Case {
    Case { name, signature: statement.finish(prover(&statement, witness)), statement }
}

fn prover(statement: &Statement, witness: &Witness) -> Prover {
    Prover::on_shared_tree(&statement.params(), statement.transcript(), &witness.to_bytes())
}
