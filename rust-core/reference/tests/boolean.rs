//! The cheats on circuits are what their names say.
#![cfg(not(target_arch = "wasm32"))]

use pqveil_reference::bits;
use pqveil_reference::boolean::cheating;
use pqveil_reference::transcript::Transcript;
use pqveil_reference::vole::lift;
use pqveil_reference::zkbpp::Statement;
use pqveil_reference::zkbpp::cheating::Cheater;

#[test]
fn each_lie_breaks_only_the_condition_that_it_names() {
    for lie in cheating::lies() {
        let holds = |omitted| {
            lie.statement.relation(&Transcript::new(128, "test"), omitted, &lift(&lie.witness)) == 0
        };
        assert!(!holds(None) && lie.breaks.is_none_or(|part| holds(Some(part))), "{}", lie.name);
    }
}

#[test]
fn each_zkbpp_forgery_passes_a_verifier_with_its_flaw_and_not_a_sound_one() {
    let (statement, secret) = cheating::honest();
    cheating::zkbpp_cheats(&statement, &secret).iter().for_each(|case| case.confirm(&statement.for_zkbpp()));
}

#[test]
fn each_zkbpp_forgery_with_an_unbound_field_does_too() {
    let (circuit, secret) = cheating::honest();
    let statement = Statement { message: b"a message".to_vec(), ..circuit.for_zkbpp() };
    Cheater::new(&statement, &bits::pack(&secret)).unbound().iter().for_each(|case| case.confirm(&statement));
}
