//! The one-more schemes whose proofs the reference does not make: plain issuers, and a holder on the fast engine.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use pqveil_primitives::fields::{BinaryField, Gf128, Gf192, Gf256};
use pqveil_primitives::transcript::Transcript;
use pqveil_proofs::constraints::Constraints;
use pqveil_proofs::vole::Prover;
use pqveil_reference::bits;
use pqveil_reference::blind::holder_key::{HolderKey, showing_digest};
use pqveil_reference::blind::{self as reference, Showing};
use pqveil_reference::flaw::Flaw;
use pqveil_reference::format::Kind;
use pqveil_schemes::blocks::trapdoor::{Preimage, PublicMap};

use crate::blind_support::Issuer;

/// A showing of whichever `witness` is chosen for its target.
fn show<F: BinaryField>(issuer: &Issuer, witness: impl Fn(&[u8]) -> Vec<u8>) -> Showing {
    let (key, params, rand) = (&issuer.reference.public, issuer.public.params(), [3; 32]);
    let begin = |protocol| Transcript::new(F::LEVEL, protocol).append("key", &key.digest).fork();
    let rand_digest = begin("pqveil/1/blind/rand").append("rand", &rand).digest("digest");
    let mut transcript = begin("pqveil/1/blind/token");
    let holder_key =
        (!key.is_tracing).then(|| HolderKey::new(key, &vec![4; key.params.holder_key().salt_bytes]));
    if let Some(holder_key) = &holder_key {
        transcript.append("kind", b"holder-key").append("holder key", &holder_key.public);
    }
    transcript.append("message", b"a").append("rand digest", &rand_digest);
    let prover = Prover::<F>::commit(&issuer.public.proof, &mut transcript, &[1; 32], &[2; 32]);
    let h = transcript.output("target").bytes(params.mayo.target_bytes());
    let witness = witness(&bits::xor(&h, prover.random()));
    let signed = showing_digest(key, &transcript.digest("serial"), b"", Flaw::None);
    transcript.append("rand", &rand);
    if holder_key.is_none() {
        transcript.append("context", b"");
    }
    let map = PublicMap::expand(params.mayo, &key.bytes[key.bytes.len() - params.mayo.public_key_bytes()..]);
    let statement = |cs: &mut Constraints<F>| {
        let target = cs.random(8 * h.len()) ^ &cs.public(&h);
        Preimage::commit(cs, &map, &[]).assert_maps_to(cs, "preimage", &target);
    };
    let proof = prover.prove_unchecked(transcript, &statement, &witness);
    let endorsement = holder_key.map(|holder_key| holder_key.endorse(&signed)).unwrap_or_default();
    let token = [&key.params.header(Kind::Token), &rand[..], &proof, &endorsement].concat();
    Showing { kind: key.token_kind(), message: b"a".to_vec(), context: Vec::new(), token }
}

/// With a holder key in format 2, and traceable in format 1.
fn check<F: BinaryField>(params: &reference::Params) {
    [*params, params.in_format_1()].iter().for_each(check_format::<F>);
}

fn check_format<F: BinaryField>(params: &reference::Params) {
    let issuer = Issuer::new(params, &[1; 32]);
    let key = &issuer.reference.public;
    assert!(issuer.secret.public_key() == key.bytes);
    issuer.check_dimensions();
    let witness = |target: &[u8]| {
        let s = issuer.preimage(target);
        assert_eq!(key.image(&s).1, target);
        key.witness(&s)
    };
    let flipped = |bytes: &[u8], bit| {
        let mut bytes = bytes.to_vec();
        bits::flip(&mut bytes, bit);
        bytes
    };
    let is_valid = |witness: &dyn Fn(&[u8]) -> Vec<u8>| issuer.serial(&show::<F>(&issuer, witness)).is_some();
    assert!(is_valid(&witness));
    assert!(!is_valid(&|target| witness(&flipped(target, 8 * target.len() - 1))), "another target");
    // The last element of the quotient, or of s where there is none.
    let last = params.mayo.k * params.mayo.n + params.mayo.k * (params.mayo.k + 1) / 2 - 2;
    assert!(!is_valid(&|target| flipped(&witness(target), 4 * last)), "a false witness");
}

#[test]
fn mayo3_takes_only_true_preimages() {
    check::<Gf192>(&reference::MAYO3_FAST);
}

#[test]
fn mayo5_takes_only_true_preimages() {
    check::<Gf256>(&reference::MAYO5_FAST);
}

#[test]
fn uov_takes_only_true_preimages() {
    check::<Gf128>(&reference::UOV_FAST);
}
