//! True proofs that leave one field unbound, and the other statements that they would then serve for.

use super::{Case, MEMBER, by_member, prover, signed, with_tag};
use crate::bits::flipped;
use crate::circuit;
use crate::flaw::Check::{Header, Linkable};
use crate::flaw::Flaw::{self, Unbound, Unchecked};
use crate::format::Kind;
use crate::linkable::{Ring, Statement, selector};
use crate::vole::lift;

/// Signatures that are moved as they are.
pub fn replays() -> Vec<Case> {
    let moved = |name, label, change: fn(&mut Statement)| {
        let mut case = signed(name, by_member(Unbound(label)));
        change(&mut case.statement);
        case
    };
    vec![
        moved("another scope, unbound", "scope", |statement| {
            statement.link.iter_mut().for_each(|link| link.scope = "https://thief.example");
        }),
        moved("another context, unbound", "context", |statement| statement.context = b"another context"),
        moved("another message, unbound", "message", |statement| statement.message = b"another message"),
    ]
}

/// Signatures that are of one kind, and pass for the other.
pub fn kinds() -> Vec<Case> {
    let relabelled = |name, statement, kind: Kind| {
        let mut case = signed(name, statement);
        case.signature[1] = kind as u8;
        case
    };
    let mut downgraded = signed("an unlinkable signature beside any tag", by_member(Flaw::None).unlinkable());
    downgraded.statement = with_tag(&by_member(Unchecked(&[Linkable])), |_| vec![0x5a; 32]);
    let lax = by_member(Unchecked(&[Header]));
    vec![
        downgraded,
        relabelled("a linkable signature with the other kind's header", lax.clone(), Kind::RingSignature),
        relabelled(
            "an unlinkable one with the other kind's header",
            lax.unlinkable(),
            Kind::LinkableSignature,
        ),
        // The kinds' statements differ too, so this proof serves for no other.
        signed("a kind that the transcript leaves unbound", by_member(Unbound("header"))),
    ]
}

/// False values that are chosen once the constraints' weights are known, so that their errors cancel.
pub fn late_choices() -> Vec<Case> {
    let member = MEMBER.member();
    let another_ring = |honest: &Statement, bits: &[usize]| Statement {
        ring: Ring::new(vec![flipped(&member, bits)]),
        ..honest.clone()
    };
    vec![
        late("a ring without the signer, chosen after the challenge", "ring", another_ring),
        late("the same, where the ring's digest binds only its size", "members", another_ring),
        late("a tag, chosen after the challenge", "tag", |honest, bits| {
            with_tag(honest, |link| flipped(&link.tag, bits))
        }),
    ]
}

/// `flip` gives the true statement with these bits of the field that has this `label` flipped.
fn late(name: &'static str, label: &'static str, flip: impl Fn(&Statement, &[usize]) -> Statement) -> Case {
    let honest = Statement::example(&MEMBER, Ring::new(vec![MEMBER.member()]), Unbound(label));
    let witness = honest.witness(&MEMBER, selector(0));
    let (prover, rows) = (prover(&honest, &witness), lift(&witness.to_bytes()));
    let bits = circuit::cancelling(|bit| flip(&honest, &[bit]).relation(&prover.transcript, &rows));
    Case { name, statement: flip(&honest, &bits), signature: honest.finish(prover) }
}
