//! Every message of the blind signature, byte for byte against the reference.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use pqveil_reference::blind::{self as reference, Holder, MAYO1_FAST, Showing, TokenKind};
use pqveil_reference::rng::Rng;
use pqveil_schemes::blind::{self, IssuerKey};
use pqveil_schemes::blocks::format::Kind;

use crate::blind_support::{Issuer, purpose};

/// Gives the showing that both implementations make.
fn check_round_trip(issuer: &Issuer, kind: TokenKind, message_bytes: usize, context_bytes: usize) -> Showing {
    let mut rng = Rng::new(message_bytes as u64);
    let (seed, message, context) = (rng.array(), rng.bytes(message_bytes), rng.bytes(context_bytes));
    let (key, plain_key) = (&issuer.public, &issuer.reference.public);
    assert_eq!(issuer.secret.public_key(), plain_key.bytes);

    let holder = Holder::of_kind(plain_key, kind, &seed, &message);
    let signed = blind::Signed { message: &message, metadata: &[] };
    let mut state = blind::request(key, purpose(kind), signed, &seed).unwrap();
    let request = state.request(key);
    assert_eq!(request, plain_key.request(&holder.target()));
    assert_eq!(key.request_id(&request).unwrap(), plain_key.request_id(&holder.target()));

    let s = issuer.reference.issue(&holder.target());
    let response = issuer.secret.issue(&request, &[], &rng.array()).unwrap();
    assert_eq!(*response, issuer.reference.response(&s));
    blind::finalize(key, &mut state, &response).unwrap();
    assert_eq!(*state.to_bytes(key, Kind::Credential), holder.stored(&s, None));

    let showing = holder.show(&s, &context);
    assert!(blind::show(key, &mut state, &context, &[0; 32]).unwrap() == showing.token, "the tokens differ");
    assert_eq!(*state.to_bytes(key, Kind::Credential), holder.stored(&s, Some(&context)));
    assert_eq!(issuer.serial(&showing).as_ref(), Some(&holder.serial));
    assert_eq!(reference::verify(plain_key, &showing), Some(holder.serial));
    assert_eq!(showing.token.len(), key.token_bytes(purpose(kind)));
    showing
}

#[test]
fn secret_keys_match() {
    for (is_tracing, issuer) in [(false, Issuer::fast(1)), (true, Issuer::fast_tracing(1))] {
        assert_eq!(
            *IssuerKey::encode("mayo1-fast", is_tracing, &[1; 32]).unwrap(),
            issuer.reference.to_bytes()
        );
    }
}

#[test]
fn fast_matches_in_every_kind_and_format() {
    for issuer in [Issuer::fast(1), Issuer::fast_tracing(2), Issuer::new(&MAYO1_FAST.in_format_1(), &[3; 32])]
    {
        check_round_trip(&issuer, TokenKind::PrivacyPass, 32, 0);
        for (message_bytes, context_bytes) in [(0, 0), (1000, 337)] {
            check_round_trip(&issuer, issuer.reference.public.token_kind(), message_bytes, context_bytes);
        }
    }
}

#[test]
fn balanced_matches() {
    check_round_trip(&Issuer::new(&reference::MAYO1_BALANCED, &[4; 32]), TokenKind::HolderKey, 33, 20);
}

#[test]
#[cfg(not(target_arch = "wasm32"))]
fn short_matches_and_its_spare_bits_are_checked() {
    let issuer = Issuer::tracing(&reference::MAYO1_SHORT, &[5; 32]);
    let showing = check_round_trip(&issuer, TokenKind::Traceable, 34, 19);
    let forgeries = reference::cheating::spare_bits(&reference::MAYO1_SHORT, &showing);
    assert!(!forgeries.is_empty());
    for forgery in forgeries {
        assert_eq!(issuer.serial(&forgery.showing), None, "{}", forgery.name);
        let flaw = forgery.exploits.unwrap();
        assert!(reference::verify_with_flaw(&issuer.reference.public, &forgery.showing, flaw).is_some());
    }
}

/// Format 1's system is square, so about one in 15 is singular.
#[test]
fn a_response_matches_after_a_singular_system() {
    let issuer = Issuer::new(&MAYO1_FAST.in_format_1(), &[1; 32]);
    let issue = |target: Vec<u8>| (issuer.reference.issue_counting_attempts(&target), target);
    let targets = (0..1000).map(|seed| Rng::new(seed).bytes(40));
    let ((s, _), target) = targets.map(issue).find(|((_, attempts), _)| *attempts > 1).unwrap();
    assert_eq!(issuer.preimage(&target), s);
}

#[test]
fn request_ids_and_preimages_match_wherever_the_first_nonzero_element_is() {
    let issuer = Issuer::fast(1);
    let key = &issuer.reference.public;
    for zeros in [0, 1, 2, 87, 88] {
        let elements = [vec![0; zeros], vec![6; 88 - zeros]].concat();
        let target = pqveil_reference::gf16::pack(&elements);
        assert_eq!(issuer.public.request_id(&key.request(&target)).unwrap(), key.request_id(&target));
        assert_eq!(issuer.preimage(&target), issuer.reference.issue(&target));
    }
}
