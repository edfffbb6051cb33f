//! The verifier against the reference's cheating signers.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use pqveil_reference::sign::cheating::{self, Forgery};
use pqveil_reference::sign::{self as reference, FUNCTIONS, Signers, verify_with_flaw};
use pqveil_schemes::Code;
use pqveil_schemes::signature::{Ring, VerifyingKey};

use crate::sign_support::verify;

#[test]
#[cfg_attr(
    target_arch = "wasm32",
    ignore = "slow, and the API tests give the shipped module the same forgeries"
)]
fn every_forgery_is_refused_and_would_pass_without_its_defence() {
    let mut accepted = Vec::new();
    for Forgery { name, statement, signature, exploits } in
        FUNCTIONS.into_iter().flat_map(cheating::forgeries)
    {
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

#[test]
fn keys_that_let_anyone_sign_are_refused_alone_and_in_rings() {
    for Forgery { name, statement, signature, .. } in
        FUNCTIONS.into_iter().flat_map(cheating::under_weak_keys)
    {
        assert!(reference::verify(&statement, &signature), "{name} is not weak");
        let Signers::One(y) = &statement.signers else { panic!("{name} is a ring") };
        let key = VerifyingKey::from_bytes(&statement.signers.to_bytes());
        let ring = Ring::from_bytes(&Signers::ring(vec![y.clone()]).to_bytes());
        assert_eq!([key.err().unwrap().code, ring.err().unwrap().code], [Code::WeakKey; 2], "{name}");
    }
}
