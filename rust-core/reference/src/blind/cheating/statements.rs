//! Proofs of false statements, and true proofs offered for other statements.

use super::{Forgery, SEED, finish, holder, preimage, true_witness};
use crate::bits;
use crate::blind::{Holder, IssuerKey, Showing};
use crate::flaw::Flaw;

pub fn all(issuer: &IssuerKey) -> Vec<Forgery> {
    let mut forgeries = Vec::new();
    for (name, showing) in false_witnesses(issuer, Flaw::None) {
        forgeries.push(Forgery::hopeless(name, showing));
    }
    // A false equation shows only in the constant coefficient that the verifier recomputes.
    let flaw = Flaw::Unbound("constant");
    for (name, showing) in false_witnesses(issuer, flaw) {
        forgeries.push(Forgery::new(format!("{name}, with the constant unbound"), showing, flaw));
    }
    for (label, claim) in [("message", other_message as fn(_) -> _), ("context", other_context)] {
        let flaw = Flaw::Unbound(label);
        forgeries.push(Forgery::hopeless(format!("another {label}"), claim(honest(issuer, Flaw::None))));
        forgeries.push(Forgery::new(format!("another {label}, unbound"), claim(honest(issuer, flaw)), flaw));
    }
    forgeries.extend(other_issuer(issuer));
    forgeries.push(shifted_r(issuer));
    // Other fields imply these, so leaving one out allows no cheap attack. The format binds them all the same.
    for label in ["key", "salt", "u hash", "rand", "counter"] {
        let flaw = Flaw::Unbound(label);
        forgeries.push(Forgery::new(
            format!("a true proof with the {label} unbound"),
            honest(issuer, flaw),
            flaw,
        ));
    }
    forgeries
}

fn honest(issuer: &IssuerKey, flaw: Flaw) -> Showing {
    let holder = holder(issuer, flaw);
    finish(&holder, &true_witness(issuer, &holder))
}

fn other_message(showing: Showing) -> Showing {
    Showing { message: b"two coffees".to_vec(), ..showing }
}

fn other_context(showing: Showing) -> Showing {
    Showing { context: b"https://other.example".to_vec(), ..showing }
}

fn false_witnesses(issuer: &IssuerKey, flaw: Flaw) -> [(&'static str, Showing); 4] {
    let (key, holder) = (&issuer.public, holder(issuer, flaw));
    let s = preimage(issuer, &holder);
    let with_last_bit_flipped = |mut bytes: Vec<u8>| {
        *bytes.last_mut().expect("not empty") ^= 0x80;
        bytes
    };
    let neighbour = issuer.issue(&with_last_bit_flipped(holder.target()), &[0; 32]);
    [
        ("a wrong preimage", key.witness(&with_last_bit_flipped(s.clone()))),
        ("a wrong quotient", with_last_bit_flipped(key.witness(&s))),
        ("a preimage of another target", key.witness(&neighbour)),
        ("a preimage of h alone", key.witness(&issuer.issue(&holder.h, &[0; 32]))),
    ]
    .map(|(name, witness)| (name, finish(&holder, &witness)))
}

fn other_issuer(issuer: &IssuerKey) -> [Forgery; 2] {
    let other = IssuerKey::new(&issuer.public.params, &[0x07; 32]);
    let holder = holder(issuer, Flaw::None);
    [
        Forgery::hopeless("another key's token", honest(&other, Flaw::None)),
        Forgery::hopeless("another key's preimage", finish(&holder, &true_witness(&other, &holder))),
    ]
}

/// A second token from one response: the prover acts as if its r were that response's target plus its own h.
fn shifted_r(issuer: &IssuerKey) -> Forgery {
    let issued = holder(issuer, Flaw::None);
    let mut second = Holder::new(&issuer.public, &SEED, b"never issued");
    let r = bits::xor(&issued.target(), &second.h);
    second.prover.u[..r.len()].copy_from_slice(&r);
    Forgery::hopeless("r shifted to reuse a preimage", finish(&second, &true_witness(issuer, &issued)))
}
