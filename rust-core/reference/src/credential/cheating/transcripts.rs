//! True proofs that leave one field unbound, and the other claims that they would then serve for.

use super::{Case, Issuers, case, flipped, prover};
use crate::circuit;
use crate::constraints::Witness;
use crate::credential::examples::{CONTEXT, Example, HELD, MEMBER, PSEUDONYM, RATE, TIER};
use crate::credential::{
    Claim, Holding, Policy, PublicKey, Purchase, Request, Showing, Spend, Statement, TARGET_BYTES, Value,
};
use crate::flaw::Flaw::{self, Unbound};
use crate::vole::lift;

/// Proofs that are moved as they are.
pub fn replays(issuers: &Issuers) -> Vec<Case<'_>> {
    let Issuers { narrow, balance, renamed, other_schema, .. } = issuers;
    let Example { issuer, holding, policy } = narrow;
    let showing = |name, key, holding: &Holding, policy: &Policy, label| {
        let (showing, witness) = Showing::of(key, holding, policy, 0, Unbound(label));
        case(name, key, Statement::Showing(showing), &witness, Unbound(label))
    };
    let request = |name, label| {
        let (request, witness) = Request::of(&issuer.public, holding, Unbound(label));
        case(name, &issuer.public, Statement::Request(request), &witness, Unbound(label))
    };
    // What an issuer whose targets ignored the schema would have given.
    let s = issuer.invert(&holding.call(&issuer.public, Unbound("schema")).hash(TARGET_BYTES));
    let mut moved = showing("another key, unbound", &issuer.public, holding, policy, "key");
    moved.claim.key = renamed;
    let mut cases = vec![
        moved,
        showing("another schema, unbound", other_schema, &Holding { s, ..holding.clone() }, policy, "schema"),
        showing(
            "a pseudonym for any scope, unbound",
            &issuer.public,
            holding,
            &narrow.tagged(PSEUDONYM),
            "scope",
        ),
        showing("a rate tag for any scope, unbound", &issuer.public, holding, &narrow.tagged(RATE), "scope"),
        showing("a rate tag for any epoch, unbound", &issuer.public, holding, &narrow.tagged(RATE), "epoch"),
        request("a holder id for any issuer, unbound", "name"),
    ];

    let (key, anywhere) = (&balance.issuer.public, Unbound("context"));
    let ((purchase, bought), (spend, spent)) = (Purchase::of(key, &balance.holding), spend(balance));
    for mut case in [
        request("a request in another context, unbound", "context"),
        showing("a showing in another context, unbound", &issuer.public, holding, policy, "context"),
        case("a purchase in another context, unbound", key, Statement::Purchase(purchase), &bought, anywhere),
        case("a spend in another context, unbound", key, Statement::Spend(spend), &spent, anywhere),
    ] {
        case.claim.context = b"https://thief.example";
        cases.push(case);
    }
    cases
}

/// False values that are chosen once the constraints' weights are known, so that their errors cancel.
pub fn late_choices(Issuers { narrow, balance, .. }: &Issuers) -> Vec<Case<'_>> {
    let (key, holding) = (&narrow.issuer.public, &narrow.holding);
    let (request, requested) = Request::of(key, holding, Flaw::None);
    let (showing, shown) = Showing::of(key, holding, &narrow.tagged(PSEUDONYM), 0, Flaw::None);
    let asking_for = |values: &[Value]| {
        let mut policy = Policy::empty(&key.schema);
        [MEMBER, TIER].into_iter().for_each(|at| policy.conditions[at].equals = Some(values[at].clone()));
        Showing::of(key, holding, &policy, 0, Flaw::None)
    };
    let seller = &balance.issuer.public;
    let ((purchase, bought), (spend, spent)) = (Purchase::of(seller, &balance.holding), spend(balance));
    vec![
        late("a request's target, chosen after the challenge", key, "target", &requested, |bits| {
            Statement::Request(Request { target: flipped(&request.target, bits), ..request.clone() })
        }),
        late("a holder id, chosen after the challenge", key, "holder id", &requested, |bits| {
            Statement::Request(Request { holder_id: flipped(&request.holder_id, bits), ..request.clone() })
        }),
        late("a tag, chosen after the challenge", key, "tag", &shown, |bits| {
            Statement::Showing(Showing { tag: flipped(&showing.tag, bits), ..showing.clone() })
        }),
        late("disclosed values, chosen after the challenge", key, "disclosed", &shown, |bits| {
            Statement::Showing(Showing {
                disclosed: flipped_values(&showing.disclosed, bits),
                ..showing.clone()
            })
        }),
        late(
            "another policy, chosen after the challenge",
            key,
            "policy",
            &asking_for(&holding.values).1,
            |bits| Statement::Showing(asking_for(&flipped_values(&holding.values, bits)).0),
        ),
        late("a purchase's target, chosen after the challenge", seller, "target", &bought, |bits| {
            Statement::Purchase(Purchase { target: flipped(&purchase.target, bits), ..purchase.clone() })
        }),
        late("a next target, chosen after the challenge", seller, "next target", &spent, |bits| {
            Statement::Spend(Spend { next_target: flipped(&spend.next_target, bits), ..spend.clone() })
        }),
    ]
}

/// `statement` gives the true statement with these bits of the field that has this `label` flipped.
fn late<'a>(
    name: &'static str,
    key: &'a PublicKey,
    label: &'static str,
    witness: &Witness,
    statement: impl Fn(&[usize]) -> Statement,
) -> Case<'a> {
    let claim =
        |bits: &[usize]| Claim { key, statement: statement(bits), context: CONTEXT, flaw: Unbound(label) };
    let (honest, rows) = (claim(&[]), lift(&witness.to_bytes()));
    let prover = prover(&honest, witness);
    let bits = circuit::cancelling(|bit| claim(&[bit]).relation(&prover.transcript)(&rows));
    Case { name, claim: claim(&bits), proof: honest.finish(prover) }
}

fn spend(Example { issuer, holding, policy }: &Example) -> (Spend, Witness) {
    Spend::of(&issuer.public, holding, 1, &holding.change(HELD - 1), policy)
}

/// Positions count through all the values' bytes.
fn flipped_values(values: &[Value], positions: &[usize]) -> Vec<Value> {
    let mut bytes = flipped(&values.concat(), positions).into_iter();
    values.iter().map(|value| bytes.by_ref().take(value.len()).collect()).collect()
}
