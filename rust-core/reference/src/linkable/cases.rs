//! The cases for `pqveil/linkable`.

use super::Statement;
use super::cheating::{self, Case, MEMBER};
use crate::flaw::Flaw;
use crate::line::Line;

/// A forgery is printed only once the verifier with its flaw has accepted it and the whole one has not. That is
/// checked here so that the slow proofs are made only once.
pub fn print() {
    let (linkable, randomness) = (cheating::by_member(Flaw::None), [2; 32]);
    for (name, statement) in [("linkable", linkable.clone()), ("unlinkable", linkable.unlinkable())] {
        let case = Case { name, signature: statement.sign(&MEMBER, &randomness), statement };
        line("honest", &case).hex("secretKey", &MEMBER.to_bytes()).hex("randomness", &randomness).print();
    }
    cheating::odd_but_true().iter().for_each(|case| line("odd", case).print());
    for case @ Case { name, statement, signature } in &cheating::forgeries() {
        assert!(statement.verify(signature), "{name} does not exploit {:?}", statement.flaw);
        let whole = Statement { flaw: Flaw::None, ..statement.clone() };
        assert!(!whole.verify(signature), "the reference accepts {name}");
        line("forgery", case).print();
    }
}

fn line(kind: &str, Case { name, statement, signature }: &Case) -> Line {
    let line = Line::new(kind, name).hex("ring", &statement.ring.to_bytes()).hex("signature", signature);
    let line = line.hex("context", statement.context).hex("message", statement.message);
    statement.link.iter().fold(line, |line, link| line.text("scope", link.scope).hex("tag", &link.tag))
}
