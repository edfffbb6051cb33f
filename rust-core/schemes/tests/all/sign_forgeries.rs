//! The verifier against the reference's cheating signers.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use pqveil_reference::sign::cheating::{self, Forgery};
use pqveil_reference::sign::{self as reference, verify_with_flaw};

use crate::sign_support::verify;

#[test]
#[cfg_attr(
    target_arch = "wasm32",
    ignore = "slow, and the API tests give the shipped module the same forgeries"
)]
fn every_forgery_is_refused_and_would_pass_without_its_defence() {
    let mut accepted = Vec::new();
    for Forgery { name, statement, signature, exploits } in cheating::forgeries() {
        match exploits {
            Some(flaw) => {
                assert!(verify_with_flaw(&statement, &signature, flaw), "{name} does not exploit {flaw:?}")
            }
            None => assert!(!reference::verify(&statement, &signature), "the reference accepts {name}"),
        }
        if verify(&statement, &signature) {
            accepted.push(name);
        }
    }
    assert!(accepted.is_empty(), "accepted: {accepted:?}");
}
