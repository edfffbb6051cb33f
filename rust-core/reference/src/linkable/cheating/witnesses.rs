//! Outsiders that sign, and members that want a second tag.

use super::{Case, MEMBER, OUTSIDER, POSITION, SIZE, by_member, case, signed, with_tag};
use crate::bits::{flipped, xor};
use crate::flaw::Check::{self, Checkpoint, FirstHalf, OneBit, SecondHalf, Tag, TagLength};
use crate::flaw::Flaw::{self, Unchecked};
use crate::linkable::{Ring, Statement, selector};
use crate::rng::Rng;

const MEMBERSHIP: &[Check] = &[FirstHalf, SecondHalf];

pub fn outsiders() -> Vec<Case> {
    let among = |member: &[u8], checks| {
        Statement::example(&OUTSIDER, Ring::around(member, SIZE, POSITION), Unchecked(checks))
    };
    let pointing = |name, statement: Statement, position| {
        let witness = statement.witness(&OUTSIDER, selector(position));
        case(name, statement, &witness)
    };
    // The checkpoint leads on to the member's public key, but not back to the outsider's k.
    let borrowing = |name, statement: Statement| {
        let [own, borrowed] = [OUTSIDER, MEMBER].map(|key| statement.witness(&key, selector(POSITION)));
        case(name, statement, &own.spliced("key's checkpoint", &borrowed))
    };
    let (member, near) = (MEMBER.member(), |bit| flipped(&OUTSIDER.member(), &[bit]));
    vec![
        pointing("an outsider", among(&member, MEMBERSHIP), POSITION),
        pointing("an unlinkable outsider", among(&member, MEMBERSHIP).unlinkable(), POSITION),
        pointing("an outsider one past the end", among(&member, MEMBERSHIP), SIZE),
        pointing("an outsider with a member's second half", among(&near(127), &[FirstHalf]), POSITION),
        pointing("an outsider with a member's first half", among(&near(255), &[SecondHalf]), POSITION),
        borrowing("an outsider with a member's checkpoint", among(&member, &[Checkpoint])),
        borrowing(
            "an unlinkable outsider with a member's checkpoint",
            among(&member, &[Checkpoint]).unlinkable(),
        ),
    ]
}

pub fn selectors() -> Vec<Case> {
    // Anyone can register the third key, which makes the three add up to the outsider's.
    let mut rng = Rng::new(1);
    let (first, second) = (rng.bytes(32), rng.bytes(32));
    let planted = xor(&OUTSIDER.member(), &xor(&first, &second));
    let statement =
        Statement::example(&OUTSIDER, Ring::new(vec![first, second, planted]), Unchecked(&[OneBit]));
    let summing = |name, lowest_digit| {
        let mut selector = selector(0);
        selector[0] = lowest_digit;
        case(name, statement.clone(), &statement.witness(&OUTSIDER, selector))
    };
    // The other bit names a position past the end, so only the rule itself is broken.
    let (usual, mut doubled) = (by_member(Unchecked(&[OneBit])), selector(POSITION));
    doubled[6] |= 0x80;
    vec![
        summing("three bits in a digit, against a planted member", 0b111),
        summing("two bits in a digit, against a planted member", 0b110),
        case("two bits in the highest digit", usual.clone(), &usual.witness(&MEMBER, doubled)),
    ]
}

pub fn second_tags() -> Vec<Case> {
    let under = |checks| by_member(Unchecked(checks));
    let of_another_k = |checks| with_tag(&under(checks), |link| OUTSIDER.tag(link.scope, Flaw::None));
    let [own, other] = [MEMBER, OUTSIDER].map(|key| by_member(Flaw::None).witness(&key, selector(POSITION)));
    vec![
        // A checkpoint fits either the half of the hash before it or the half after it.
        case("a tag from another k, with the member's checkpoint", of_another_k(&[Tag]), &own),
        case(
            "a tag from another k, with that k's checkpoint",
            of_another_k(&[Checkpoint]),
            &own.spliced("tag's checkpoint", &other),
        ),
        signed(
            "a tag that is wrong in its last bit",
            with_tag(&under(&[Tag]), |link| flipped(&link.tag, &[255])),
        ),
        signed("half a tag", with_tag(&under(&[TagLength]), |link| link.tag[..16].to_vec())),
    ]
}
