//! The cases for `pqveil/sign` and `pqveil/ring`.

use crate::line::Line;
use crate::sign::{self, BALANCED, FAST, FUNCTIONS, Function, SecretKey, Signers, Statement, cheating};

pub fn print() {
    FUNCTIONS.into_iter().for_each(print_for);
}

fn print_for(function: &'static Function) {
    let (key, randomness) = (SecretKey::new(function, &[1; 32]), [2; 32]);
    let rings = [1, 2, 31, 93, 130].map(|size| (format!("ring of {size}"), FAST, key.among(size)));
    let plain = [FAST, BALANCED].map(|profile| (format!("{} signature", profile.name), profile, key.alone()));
    for (name, profile, signers) in plain.into_iter().chain(rings) {
        let statement = Statement::example(signers);
        line("honest", &name, &statement, &sign::sign(&key, &profile, &statement, &randomness))
            .text("profile", profile.name)
            .hex("secretKey", &key.to_bytes())
            .hex("randomness", &randomness)
            .print();
    }
    for forgery in cheating::forgeries(function) {
        line("forgery", &forgery.name, &forgery.statement, &forgery.signature).print();
    }
}

fn line(kind: &str, name: &str, statement: &Statement, signature: &[u8]) -> Line {
    let field = match statement.signers {
        Signers::One(_) => "publicKey",
        Signers::Ring(_) => "ring",
    };
    Line::new(kind, &format!("{name}, in {}", statement.signers.function().name))
        .hex(field, &statement.signers.to_bytes())
        .hex("message", &statement.message)
        .hex("context", &statement.context)
        .hex("signature", signature)
}
