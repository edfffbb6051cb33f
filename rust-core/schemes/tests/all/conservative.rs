//! The conservative schemes against the reference. The API tests give its forged tokens to the shipped modules.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use pqveil_primitives::Level;
use pqveil_primitives::fields::Gf128;
use pqveil_proofs::vole::Verifier;
use pqveil_reference::circuit::Hash;
use pqveil_reference::conservative::cheating::{self, Cheat};
use pqveil_reference::conservative::{Claim, RAIN_MAYO1_FAST, SCHEMES, SHAKE_MAYO1_FAST, Scheme};
use pqveil_reference::flaw::Flaw;
use pqveil_reference::format::HEADER_BYTES;
use pqveil_reference::rng::Rng;
use pqveil_reference::transcript::Transcript;
use pqveil_reference::vole::lift;
use pqveil_schemes::blind::{self, Purpose, Showing, Signed};

use crate::blind_support::Issuer;

fn check_round_trip(scheme: Scheme) {
    let (name, mut rng) = (scheme.params.name, Rng::new(scheme.params.id.into()));
    let issuer = Issuer::new(&scheme.params, &rng.array());
    let (seed, randomness, message) = (rng.array(), rng.array(), rng.bytes(200));
    let metadata = rng.bytes(if scheme.hash == Hash::Shake { 150 } else { 0 });
    let (key, signed) = (&issuer.public, Signed { message: &message, metadata: &metadata });
    let claim = Claim {
        scheme,
        key: &issuer.reference.public,
        message: &message,
        metadata: &metadata,
        flaw: Flaw::None,
    };
    assert!(issuer.secret.public_key() == claim.key.bytes, "{name}");
    issuer.check_dimensions();

    let mut state = blind::request(key, Purpose::General, signed, &seed).unwrap();
    let r = claim.opening(&seed);
    let commitment = claim.commitment(&r);
    assert_eq!(state.request(key), claim.key.request(&commitment), "{name}");

    let response = issuer.secret.issue(&state.request(key), &metadata, &randomness).unwrap();
    let (salt, s) = claim.issue(&issuer.reference, &commitment, &randomness);
    assert_eq!(*response, issuer.reference.response(&[&salt[..], &s].concat()), "{name}");
    assert_eq!(claim.key.image(&s).1, claim.target(&commitment, &salt), "{name}");
    blind::finalize(key, &mut state, &response).unwrap();

    // A short scheme differs from its fast one only in the tree.
    if name.ends_with("fast") {
        let token = blind::show(key, &mut state, b"here", &randomness).unwrap();
        assert!(
            blind::serial(key, Purpose::General, signed, Showing { token: &token, context: b"here" })
                .unwrap()
                .is_some()
        );
        if scheme.params.lambda() == 128 {
            assert!(token == claim.show(&claim.witness(&r, &salt, &s), None, b"here", &randomness), "{name}");
        }
    }
}

#[test]
fn level_1_matches() {
    SCHEMES.into_iter().filter(|scheme| scheme.params.lambda() == 128).for_each(check_round_trip);
}

#[test]
#[cfg(not(target_arch = "wasm32"))]
fn levels_3_and_5_match() {
    SCHEMES.into_iter().filter(|scheme| scheme.params.lambda() > 128).for_each(check_round_trip);
}

#[test]
fn format_1_matches() {
    [SHAKE_MAYO1_FAST, RAIN_MAYO1_FAST].iter().map(Scheme::in_format_1).for_each(check_round_trip);
}

#[test]
fn each_cheat_breaks_only_the_constraints_that_it_names() {
    for scheme in [SHAKE_MAYO1_FAST, RAIN_MAYO1_FAST] {
        let issuer = Issuer::new(&scheme.params, &[1; 32]);
        for Cheat { name, claim, witness, breaks } in cheating::cheats(scheme, &issuer.reference) {
            let holds = |omitted| {
                claim.relation(Transcript::new(128, "test"), omitted)(&lift(&witness.to_bytes())) == 0
            };
            assert!(!holds(None) && holds(Some(breaks)), "{name}, in {}", scheme.params.name);
        }
    }
}

#[test]
fn a_challenge_of_zero_is_refused_before_the_relation_runs() {
    let issuer = Issuer::new(&RAIN_MAYO1_FAST.params, &[1; 32]);
    let token = issuer.show(issuer.credential(1, b"a"), b"").token;
    let opens = |token: &[u8]| {
        let mut transcript = pqveil_primitives::transcript::Transcript::new(Level::One, "test");
        Verifier::<Gf128>::open(&issuer.public.proof, &mut transcript, &token[HEADER_BYTES..]).is_some()
    };
    assert!(opens(&token) && !opens(&cheating::zero_delta(RAIN_MAYO1_FAST, &token)));
}
