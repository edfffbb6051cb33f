//! True proofs, offered for statements that they were not made for.

use super::{Forgery, Setting, both_ways, flawed, honest};
use crate::flaw::Flaw;
use crate::sign::prover::Prover;
use crate::sign::{FAST, Signers, Statement};

pub fn all(setting: &Setting) -> Vec<Forgery> {
    let Setting { key, outsider, plain, ring, .. } = setting;
    let mut all = Vec::new();
    let mut other = plain.clone();
    other.statement.message.push(0);
    all.extend(both_ways("another message", &other, Flaw::Unbound("message"), as_made_for(plain)));
    let mut other = ring.clone();
    other.statement.context.push(0);
    all.extend(both_ways("another context", &other, Flaw::Unbound("context"), as_made_for(ring)));

    // These also shape the proof itself, so dropping one from the hash lets no signature move. A proof that is
    // hashed without it still tells the two verifiers apart.
    for (prover, label) in [(plain, "header"), (plain, "signers"), (ring, "ring"), (plain, "salt")] {
        let prover = flawed(prover, Flaw::Unbound(label));
        all.push(Forgery::new(
            format!("a proof that leaves the {label} unbound"),
            &prover,
            prover.clone().finish(),
        ));
    }

    let by_key = plain.clone().finish();
    let by_ring = ring.clone().finish();
    let by_ring_of_one = honest(key, key.among(1)).finish();
    let mut moved = |name: &str, signers, signature: &[u8]| {
        let (statement, signature) = (Statement::example(signers), signature.to_vec());
        all.push(Forgery { name: name.into(), statement, signature, exploits: None });
    };
    moved("another key", outsider.alone(), &by_key);
    moved("another ring with the signer in it", key.among(3), &by_ring);
    for (name, signers, signature) in [
        ("a plain signature as a ring of one", Signers::ring(vec![key.y.clone()]), by_key),
        ("a ring of one as a plain signature", key.alone(), by_ring_of_one),
    ] {
        moved(name, signers.clone(), &signature);
        let header = Statement::example(signers.clone()).header(&FAST);
        moved(&format!("{name}, relabelled"), signers, &[&header, &signature[header.len()..]].concat());
    }
    all
}

fn as_made_for(original: &Prover) -> impl Fn(Prover) -> Vec<u8> {
    |prover| flawed(original, prover.flaw).finish()
}
