//! The cases for `pqveil/kkw`.

use crate::kkw::cheating::{self, Verdict};
use crate::kkw::{self, SETS, SecretKey, Statement};
use crate::line::Line;

pub fn print() {
    for set in &SETS {
        let (key, randomness) = (SecretKey::new(set, &[1; 32]), [2; 32]);
        let statement = Statement::example(&key.public);
        line("honest", set.name, &statement, &kkw::sign(&key, &statement, &randomness))
            .hex("secretKey", &key.to_bytes())
            .hex("randomness", &randomness)
            .print();
    }
    for cheat in cheating::cheats() {
        let kind = if cheat.verdict == Verdict::Unseen { "control" } else { "forgery" };
        line(kind, &cheat.name, &cheat.statement, &cheat.signature).print();
    }
}

fn line(kind: &str, name: &str, statement: &Statement, signature: &[u8]) -> Line {
    Line::new(kind, name)
        .hex("publicKey", &statement.key.to_bytes())
        .hex("message", &statement.message)
        .hex("context", &statement.context)
        .hex("signature", signature)
}
