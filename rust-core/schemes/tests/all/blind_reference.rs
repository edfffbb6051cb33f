//! Every message of the blind signature, byte for byte against the reference.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use pqveil_reference::blind::{self as reference, Holder, cheating};
use pqveil_reference::rng::Rng;
use pqveil_schemes::blind::{self, IssuerKey};
use pqveil_schemes::format::Kind;

use crate::blind_support::Issuer;

fn check_round_trip(params: &reference::Params, message_bytes: usize, context_bytes: usize) {
    let mut rng = Rng::new(message_bytes as u64);
    let (issuer_seed, seed, randomness) = (rng.array(), rng.array(), rng.array());
    let (message, context) = (rng.bytes(message_bytes), rng.bytes(context_bytes));
    let issuer = Issuer::new(params, &issuer_seed);
    let (key, plain_key) = (&issuer.public, &issuer.reference.public);
    assert_eq!(*IssuerKey::encode(key.params(), &issuer_seed), issuer.reference.to_bytes());
    assert_eq!(issuer.secret.public_key(), plain_key.bytes);

    let holder = Holder::new(plain_key, &seed, &message);
    let mut state = blind::request(key, blind::Signed { message: &message, metadata: &[] }, &seed).unwrap();
    let request = state.request(key);
    assert_eq!(request, plain_key.request(&holder.target()));
    assert_eq!(key.request_id(&request).unwrap(), plain_key.request_id(&holder.target()));

    let s = issuer.reference.issue(&holder.target(), &randomness);
    let response = issuer.secret.issue(&request, &[], &randomness).unwrap();
    assert_eq!(*response, issuer.reference.response(&s));
    blind::finalize(key, &mut state, &response).unwrap();
    assert_eq!(*state.to_bytes(key, Kind::Credential), holder.stored(&s, None));

    let showing = holder.show(&s, &context);
    assert!(blind::show(key, &mut state, &context, &[0; 32]).unwrap() == showing.token, "the tokens differ");
    assert_eq!(*state.to_bytes(key, Kind::Credential), holder.stored(&s, Some(&context)));
    assert_eq!(issuer.serial(&showing).as_ref(), Some(&holder.serial));
    assert_eq!(reference::verify(plain_key, &showing), Some(holder.serial));

    // Here, because only the slowest scheme has spare bits and its proof is made once.
    for forgery in cheating::spare_bits(params, &showing) {
        assert_eq!(issuer.serial(&forgery.showing), None, "{}", forgery.name);
        assert!(
            reference::verify_with_flaw(plain_key, &forgery.showing, forgery.exploits.unwrap()).is_some()
        );
    }
}

#[test]
fn fast_matches() {
    for (message_bytes, context_bytes) in [(0, 0), (32, 21), (1000, 337)] {
        check_round_trip(&reference::MAYO1_FAST, message_bytes, context_bytes);
    }
}

#[test]
fn balanced_matches() {
    check_round_trip(&reference::MAYO1_BALANCED, 33, 20);
}

#[test]
#[cfg(not(target_arch = "wasm32"))]
fn short_matches() {
    check_round_trip(&reference::MAYO1_SHORT, 34, 19);
}

#[test]
fn a_response_matches_after_a_singular_system() {
    let (issuer, target) = (Issuer::fast(1), [0x35; 40]);
    let issue =
        |randomness| (randomness, issuer.reference.issue_counting_attempts(&target, &[randomness; 32]));
    let (randomness, (s, _)) = (0..=u8::MAX).map(issue).find(|(_, (_, attempts))| *attempts > 1).unwrap();
    assert_eq!(issuer.preimage(&target, randomness), s);
}

#[test]
fn request_ids_match_wherever_the_first_nonzero_element_is() {
    let issuer = Issuer::fast(1);
    let key = &issuer.reference.public;
    for zeros in [0, 1, 2, 79, 80] {
        let elements = [vec![0; zeros], vec![6; 80 - zeros]].concat();
        let target = pqveil_reference::gf16::pack(&elements);
        assert_eq!(issuer.public.request_id(&key.request(&target)).unwrap(), key.request_id(&target));
    }
}
