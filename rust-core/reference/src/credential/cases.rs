//! The cases for `pqveil/credential`.
//!
//! A value's field is named `group:attribute`, and a member's `oneOf:attribute:position`.

use super::cheating::{self, Case, Issuers};
use super::{Claim, Policy, PublicKey, Statement, Tag, Value};
use crate::flaw::Flaw;
use crate::line::Line;

/// A forgery is printed only once the verifier with its flaw has accepted it and the whole one has not. That is
/// checked here so that the slow proofs are made only once.
pub fn print() {
    let issuers = Issuers::default();
    for issuer in [&issuers.narrow, &issuers.wide, &issuers.balance].map(|example| &example.issuer) {
        key_line(&issuer.public).hex("secretKey", &issuer.bytes).print();
    }
    key_line(&issuers.renamed).print();
    key_line(&issuers.other_schema).print();
    cheating::honest(&issuers).iter().for_each(|case| print_case("", case));
    for case @ Case { name, claim, proof } in &cheating::forgeries(&issuers) {
        assert!(claim.verify(proof), "{name} does not exploit {:?}", claim.flaw);
        assert!(!Claim { flaw: Flaw::None, ..claim.clone() }.verify(proof), "the reference accepts {name}");
        print_case("forged ", case);
    }
}

fn key_line(key: &PublicKey) -> Line {
    Line::new("key", &hex::encode(&key.id)).hex("publicKey", &key.bytes)
}

fn print_case(prefix: &str, Case { name, claim, proof }: &Case) {
    let names: Vec<&str> = claim.key.schema.0.iter().map(|&(name, _)| name).collect();
    let start = |kind| {
        let line = Line::new(&format!("{prefix}{kind}"), name).hex("keyId", &claim.key.id);
        line.hex("context", claim.context).hex("message", &claim.message(proof))
    };
    match &claim.statement {
        Statement::Request(request) => with_values(start("request"), "attributes", &names, &request.values)
            .hex("holderId", &request.holder_id),
        Statement::Showing(showing) => {
            let line = with_policy(start("showing"), &names, &showing.policy).hex("tag", &showing.tag);
            with_values(line, "disclosed", &showing.policy.disclosed(&names), &showing.disclosed)
        }
        Statement::Purchase(purchase) => {
            with_values(start("purchase"), "attributes", &names, &purchase.values)
                .text("amount", &purchase.amount.to_string())
        }
        Statement::Spend(spend) => {
            let line = with_policy(start("spend"), &names, &spend.policy);
            with_values(line, "disclosed", &spend.policy.disclosed(&names), &spend.disclosed)
        }
    }
    .print();
}

fn with_values(line: Line, group: &str, names: &[&str], values: &[Value]) -> Line {
    names.iter().zip(values).fold(line, |line, (name, value)| line.hex(&format!("{group}:{name}"), value))
}

/// All but which attributes it discloses.
fn with_policy(mut line: Line, names: &[&str], policy: &Policy) -> Line {
    for (name, conditions) in names.iter().zip(&policy.conditions) {
        for (group, value) in [
            ("equals", &conditions.equals),
            ("atLeast", &conditions.at_least),
            ("atMost", &conditions.at_most),
        ] {
            line = with_values(line, group, &[name], value.as_slice());
        }
        for (position, member) in conditions.one_of.iter().enumerate() {
            line = line.hex(&format!("oneOf:{name}:{position}"), member);
        }
    }
    match policy.tag {
        None => line,
        Some(Tag::Pseudonym { scope }) => line.text("scope", scope),
        Some(Tag::Rate { scope, epoch, limit }) => {
            line.text("scope", scope).text("epoch", epoch).text("limit", &limit.to_string())
        }
    }
}
