//! The verifier and the tracer against the reference's cheating holders.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use pqveil_primitives::Level;
use pqveil_primitives::fields::Gf128;
use pqveil_primitives::transcript::Transcript;
use pqveil_proofs::vole::Verifier;
use pqveil_reference::blind::cheating::{self, DoubleShowing, Forgery};
use pqveil_reference::blind::{RAND_BYTES, verify, verify_with_flaw};
use pqveil_reference::format::HEADER_BYTES;
use pqveil_schemes::blind;

use crate::blind_support::{Issuer, borrowed};

fn check_forgeries(issuer: &Issuer) {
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
#[cfg_attr(
    target_arch = "wasm32",
    ignore = "slow, and the API tests give the shipped module the same forgeries"
)]
fn every_forgery_is_refused_and_would_pass_without_its_defence() {
    check_forgeries(&Issuer::fast(1));
    check_forgeries(&Issuer::fast_tracing(1));
}

#[test]
fn only_two_valid_showings_of_one_credential_are_traced() {
    let issuer = Issuer::fast_tracing(1);
    for DoubleShowing { name, showings: [a, b], target } in cheating::double_showings(&issuer.reference) {
        let request = target.map(|target| issuer.reference.public.request(&target));
        let expected = request.map(|request| issuer.public.request_id(&request).unwrap());
        for order in [[&a, &b], [&b, &a]] {
            assert_eq!(
                blind::trace(&issuer.public, &a.message, order.map(borrowed)).unwrap(),
                expected,
                "{name}"
            );
        }
    }
}

/// What an issuer can work out from the proofs of two copies of one credential, shown under two contexts.
fn extracted_rows(issuer: &Issuer) -> Option<Vec<u8>> {
    let params = &issuer.public.proof;
    let tokens =
        [&b"here"[..], b"there"].map(|context| issuer.show(issuer.credential(1, b"a"), context).token);
    assert!(tokens[0] != tokens[1]);
    let [first, second] = tokens.each_ref().map(|token| {
        let proof = &token[HEADER_BYTES + RAND_BYTES..][..params.proof_bytes()];
        Verifier::<Gf128>::open(params, &mut Transcript::new(Level::One, "test"), proof).unwrap()
    });
    first.extract(&second).map(|rows| rows.to_vec())
}

#[test]
fn the_tracing_algebra_finds_the_preimage_of_a_traceable_credential_and_nothing_behind_a_holder_key() {
    let tracing = Issuer::fast_tracing(1);
    let response =
        tracing.secret.issue(&tracing.pending(1, b"a").request(&tracing.public), &[], &[0; 32]).unwrap();
    let rows = extracted_rows(&tracing).unwrap();
    assert!(rows[tracing.public.proof.layout().random_bytes()..].starts_with(&response[HEADER_BYTES..]));
    assert_eq!(extracted_rows(&Issuer::fast(1)), None);
}
