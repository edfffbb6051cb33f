//! The verifier and the tracer against the reference's cheating holders.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use pqveil_reference::blind::cheating::{self, DoubleShowing, Forgery};
use pqveil_reference::blind::{verify, verify_with_flaw};
use pqveil_schemes::blind;

use crate::blind_support::{Issuer, borrowed};

#[test]
#[cfg_attr(
    target_arch = "wasm32",
    ignore = "slow, and the API tests give the shipped module the same forgeries"
)]
fn every_forgery_is_refused_and_would_pass_without_its_defence() {
    let issuer = Issuer::fast(1);
    let key = &issuer.reference.public;
    let mut accepted = Vec::new();
    for Forgery { name, showing, exploits } in cheating::forgeries(&issuer.reference) {
        assert_eq!(verify(key, &showing), None, "the reference accepts {name}");
        if let Some(flaw) = exploits {
            assert!(verify_with_flaw(key, &showing, flaw).is_some(), "{name} does not exploit {flaw:?}");
        }
        if issuer.serial(&showing).is_some() {
            accepted.push(name);
        }
    }
    assert!(accepted.is_empty(), "accepted: {accepted:?}");
}

#[test]
fn only_two_valid_showings_of_one_credential_are_traced() {
    let issuer = Issuer::fast(1);
    for DoubleShowing { name, showings: [a, b], target } in cheating::double_showings(&issuer.reference) {
        let request = target.map(|target| issuer.reference.public.request(&target));
        let expected = request.map(|request| issuer.public.request_id(&request).unwrap());
        for order in [[&a, &b], [&b, &a]] {
            assert_eq!(blind::trace(&issuer.public, &a.message, order.map(borrowed)), expected, "{name}");
        }
    }
}
