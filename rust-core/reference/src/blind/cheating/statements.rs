//! Proofs of false statements, and true proofs offered for other statements.

use super::{CONTEXT, Forgery, SEED, Setting, finish, zero_witness};
use crate::bits;
use crate::blind::{Holder, Showing};
use crate::flaw::{Check, Flaw};

pub fn all(setting: &Setting) -> Vec<Forgery> {
    let mut forgeries = Vec::new();
    for (name, showing) in false_witnesses(setting, Flaw::None) {
        forgeries.push(Forgery::hopeless(name, showing));
    }
    // A false equation shows only in the constant coefficient that the verifier recomputes.
    let flaw = Flaw::Unbound("constant");
    for (name, showing) in false_witnesses(setting, flaw) {
        forgeries.push(Forgery::new(format!("{name}, with the constant unbound"), showing, flaw));
    }
    for (label, claim) in [("message", other_message as fn(_) -> _), ("context", other_context)] {
        let flaw = Flaw::Unbound(label);
        forgeries.push(Forgery::hopeless(format!("another {label}"), claim(honest(setting, Flaw::None))));
        forgeries.push(Forgery::new(format!("another {label}, unbound"), claim(honest(setting, flaw)), flaw));
    }
    forgeries.extend(other_issuer(setting));
    forgeries.extend([shifted_r(setting), no_equation(setting), preimage_of_r(setting)]);
    // Other fields imply these, so leaving one out allows no cheap attack. The format binds them all the same.
    for label in ["key", "salt", "u hash", "rand", "counter"] {
        let flaw = Flaw::Unbound(label);
        forgeries.push(Forgery::new(
            format!("a true proof with the {label} unbound"),
            honest(setting, flaw),
            flaw,
        ));
    }
    forgeries
}

fn honest(setting: &Setting, flaw: Flaw) -> Showing {
    let holder = setting.holder(flaw);
    finish(&holder, &setting.true_witness(&holder))
}

fn other_message(showing: Showing) -> Showing {
    Showing { message: b"two coffees".to_vec(), ..showing }
}

fn other_context(showing: Showing) -> Showing {
    Showing { context: b"https://other.example".to_vec(), ..showing }
}

fn false_witnesses(setting: &Setting, flaw: Flaw) -> [(&'static str, Showing); 4] {
    let (key, holder) = (&setting.issuer.public, setting.holder(flaw));
    let s = setting.preimage(&holder.target());
    let with_last_bit_flipped = |mut bytes: Vec<u8>| {
        *bytes.last_mut().expect("not empty") ^= 0x80;
        bytes
    };
    let neighbour = setting.preimage(&with_last_bit_flipped(holder.target()));
    [
        ("a wrong preimage", key.witness(&with_last_bit_flipped(s.clone()))),
        ("a wrong quotient", with_last_bit_flipped(key.witness(&s))),
        ("a preimage of another target", key.witness(&neighbour)),
        ("a preimage of h alone", key.witness(&setting.preimage(&holder.h))),
    ]
    .map(|(name, witness)| (name, finish(&holder, &witness)))
}

fn other_issuer(setting: &Setting) -> [Forgery; 2] {
    let other = setting.other_issuer();
    let other = Setting::new(&other);
    let holder = setting.holder(Flaw::None);
    [
        Forgery::hopeless("another key's token", honest(&other, Flaw::None)),
        Forgery::hopeless("another key's preimage", finish(&holder, &other.true_witness(&holder))),
    ]
}

/// A token that no issuer has seen. Its coefficients are the masks alone, as for the equation 0 = 0.
fn no_equation(setting: &Setting) -> Forgery {
    let mut holder = setting.honest.before_grinding(&zero_witness(&setting.honest), CONTEXT);
    holder.prover.grind();
    holder.prover.send_coefficients(&[0, 0]);
    holder.prover.open();
    Forgery::new(
        "no preimage, with the equation left out",
        holder.showing(),
        Flaw::Unchecked(&[Check::Equation]),
    )
}

/// r does not depend on the message, so without h one response would serve for every message.
fn preimage_of_r(setting: &Setting) -> Forgery {
    let holder = &setting.honest;
    let s = setting.preimage(&bits::xor(&holder.target(), &holder.h));
    let showing = finish(holder, &setting.issuer.public.witness(&s));
    Forgery::new("a preimage of r alone", showing, Flaw::Unchecked(&[Check::HashedTarget]))
}

/// A second token from one response: the prover acts as if its r were that response's target plus its own h.
fn shifted_r(setting: &Setting) -> Forgery {
    let issued = setting.holder(Flaw::None);
    let mut second = Holder::new(&setting.issuer.public, &SEED, b"never issued");
    let r = bits::xor(&issued.target(), &second.h);
    second.prover.u[..r.len()].copy_from_slice(&r);
    Forgery::hopeless("r shifted to reuse a preimage", finish(&second, &setting.true_witness(&issued)))
}
