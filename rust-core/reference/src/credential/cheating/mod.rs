//! Holders that prove something false, each with the one flaw that would let it through.
//!
//! A cheat proves only the constraints that it meets, and hashes its transcript as the flawed verifier would.

mod balances;
mod requests;
mod showings;
mod transcripts;

use super::examples::{CONTEXT, Example, HELD, PSEUDONYM, RATE};
use super::{Claim, Holding, PublicKey, Purchase, Request, Showing, Spend, Statement};
use crate::bits::flipped;
use crate::constraints::Witness;
use crate::flaw::{Check, Flaw};
use crate::vole::Prover;

/// A proof, and what its verifier is told.
pub struct Case<'a> {
    /// What it proves, or how it deviates.
    pub name: &'static str,
    /// A forgery's claim has the flaw that it exploits.
    pub claim: Claim<'a>,
    /// The proof.
    pub proof: Vec<u8>,
}

/// The keys that the cases are under.
#[expect(missing_docs, reason = "the names say it all")]
pub struct Issuers {
    pub narrow: Example,
    pub wide: Example,
    pub balance: Example,
    /// The narrow issuer's map, under another name.
    pub renamed: PublicKey,
    /// The narrow issuer's map, with another name for one attribute.
    pub other_schema: PublicKey,
}

impl Default for Issuers {
    fn default() -> Self {
        let narrow = Example::narrow();
        let (key, map) = (&narrow.issuer.public, &narrow.issuer.trapdoor.public_key);
        let renamed = PublicKey::new(key.scheme, "other.example", key.schema.clone(), map);
        let mut schema = key.schema.clone();
        schema.0[super::examples::TIER].0 = "clearance";
        let other_schema = PublicKey::new(key.scheme, key.name, schema, map);
        Self { narrow, wide: Example::wide(), balance: Example::balance(), renamed, other_schema }
    }
}

/// True proofs of every kind. Beside them, a refusal shows that the verifier was told the right things.
pub fn honest(Issuers { narrow, wide, balance, .. }: &Issuers) -> Vec<Case<'_>> {
    let request = |example: &Example| {
        let (request, witness) = Request::of(&example.issuer.public, &example.holding, Flaw::None);
        (Statement::Request(request), witness)
    };
    let showing = |example: &Example, policy| {
        let (showing, witness) = Showing::of(&example.issuer.public, &example.holding, policy, 9, Flaw::None);
        (Statement::Showing(showing), witness)
    };
    let Example { issuer, holding, policy } = balance;
    let (purchase, bought) = Purchase::of(&issuer.public, holding);
    let (spend, spent) = Spend::of(&issuer.public, holding, 300, &holding.change(HELD - 300), policy);
    [
        ("a request", narrow, request(narrow)),
        ("a showing with no tag", narrow, showing(narrow, &narrow.policy)),
        ("a showing with a pseudonym", narrow, showing(narrow, &narrow.tagged(PSEUDONYM))),
        ("a showing with the last rate tag", narrow, showing(narrow, &narrow.tagged(RATE))),
        ("a wide request", wide, request(wide)),
        ("a wide showing", wide, showing(wide, &wide.tagged(RATE))),
        ("a purchase", balance, (Statement::Purchase(purchase), bought)),
        ("a spend", balance, (Statement::Spend(spend), spent)),
    ]
    .into_iter()
    .map(|(name, example, (statement, witness))| {
        case(name, &example.issuer.public, statement, &witness, Flaw::None)
    })
    .collect()
}

/// Every forgery.
pub fn forgeries(issuers: &Issuers) -> Vec<Case<'_>> {
    let Issuers { narrow, wide, balance, .. } = issuers;
    let groups = [
        requests::narrow(narrow),
        requests::wide(wide),
        showings::hashes(narrow),
        showings::policies(narrow),
        showings::wide(wide),
        balances::purchases(balance),
        balances::spends(balance),
        transcripts::replays(issuers),
        transcripts::late_choices(issuers),
    ];
    groups.into_iter().flatten().collect()
}

/// A name, a statement, a false witness, and the only checks that it fails.
type Cheat<S> = (&'static str, S, Witness, &'static [Check]);

fn forge<'a, S>(example: &'a Example, kind: fn(S) -> Statement, cheats: Vec<Cheat<S>>) -> Vec<Case<'a>> {
    let prove = |(name, statement, witness, checks)| {
        case(name, &example.issuer.public, kind(statement), &witness, Flaw::Unchecked(checks))
    };
    cheats.into_iter().map(prove).collect()
}

fn case<'a>(
    name: &'static str,
    key: &'a PublicKey,
    statement: Statement,
    witness: &Witness,
    flaw: Flaw,
) -> Case<'a> {
    let claim = Claim { key, statement, context: CONTEXT, flaw };
    Case { name, proof: claim.finish(prover(&claim, witness)), claim }
}

fn prover(claim: &Claim, witness: &Witness) -> Prover {
    Prover::on_shared_tree(&claim.params(), claim.transcript(), &witness.to_bytes())
}

fn with_another_secret(holding: &Holding) -> Holding {
    Holding { k: flipped(&holding.k, &[191]), ..holding.clone() }
}

/// The last attribute differs in the first bit of its last byte, which lies in the argument's last lane.
fn with_other_attributes(holding: &Holding) -> Holding {
    let mut holding = holding.clone();
    *holding.values.last_mut().and_then(|value| value.last_mut()).expect("an attribute") ^= 1;
    holding
}
