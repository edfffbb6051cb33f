//! Picnic against the official entries, the reference and the standard's optimised C library.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use pqveil_reference::kat;
use pqveil_reference::picnic::{SETS, SecretKey, format_entry};
use pqveil_reference::rng::Rng;
use pqveil_schemes::blocks::format::Scheme;
use pqveil_schemes::picnic::{Set, SigningKey, VerifyingKey};

fn generate(name: &str, randomness: &[u8]) -> (SigningKey, VerifyingKey) {
    let key = SigningKey::from_bytes(&SigningKey::generate(Set::named(name).unwrap(), randomness)).unwrap();
    let public = VerifyingKey::from_bytes(&key.public_key()).unwrap();
    (key, public)
}

#[test]
fn every_set_matches_the_digest_of_its_official_entry() {
    let entry = &kat::entries(1)[0];
    for (name, digest) in SETS {
        let (mut drbg, length) = (kat::Drbg::new(&entry.seed), Set::named(name).unwrap().block_bytes());
        let (key, public) = generate(name, &[drbg.bytes(length), drbg.bytes(length)].concat());
        let signature = key.sign(&entry.message, &[]);
        assert!(public.verify(&entry.message, &signature), "{name}");
        let text =
            format_entry(entry, &VerifyingKey::raw(&key.public_key()).unwrap(), &key.raw(), &signature);
        assert_eq!(kat::sha256_hex(text.as_bytes()), digest, "{name}");
    }
}

#[test]
fn signatures_of_short_and_long_messages_match_the_reference() {
    for (id, length) in [(1, 0), (1, 168 - 16), (2, 1), (2, 1000)] {
        let (name, mut rng) = (SETS[usize::from(id) - 1].0, Rng::new(length));
        let (key, _) = generate(name, &Rng::new(length).bytes(64));
        let plain = SecretKey::generate(id, |length| rng.bytes(length));
        let message = rng.bytes(length as usize);
        assert_eq!(key.raw()[..], plain.to_raw());
        assert!(key.sign(&message, &[]) == plain.sign(&message), "{name}, {length} bytes");
    }
}

#[cfg(not(target_arch = "wasm32"))]
#[test]
fn keys_and_signatures_cross_with_the_c_library() {
    use picnic_bindings::{DynamicSigningKey, DynamicVerificationKey, RawVerifier, Signer};

    for (id, (name, _)) in (1..).zip(SETS) {
        let mut rng = Rng::new(id);
        let ((key, public), message) = (generate(name, &rng.bytes(64)), rng.bytes(100 * id as usize));
        let raw_public = VerifyingKey::raw(&key.public_key()).unwrap();
        let their_public = DynamicVerificationKey::try_from(&raw_public[..]).unwrap();
        let ours = key.sign(&message, &rng.bytes(32));
        assert!(their_public.verify_raw(&message, &ours).is_ok(), "{name}");
        assert!(their_public.verify_raw(&message[1..], &ours).is_err(), "{name}");

        let theirs = DynamicSigningKey::try_from(&key.raw()[..]).unwrap().sign(&message[1..]);
        assert!(public.verify(&message[1..], theirs.as_ref()), "{name}");
        assert!(!public.verify(&message, theirs.as_ref()), "{name}");
    }
}

/// With an empty randomizer signing is deterministic, and `tests/picnic/crossing.test.js` holds the shipped module to the same digests.
#[cfg(not(target_arch = "wasm32"))]
#[test]
fn the_c_library_makes_and_accepts_the_shipped_modules_signatures() {
    use picnic_bindings::{DynamicSigningKey, DynamicVerificationKey, RawVerifier, Signer};

    let lines = include_str!("../../../../tests/picnic/support/crossing.txt").lines();
    assert_eq!(lines.clone().count(), SETS.len());
    for line in lines {
        let [name, key, digest] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let byte = |at: usize| u8::from_str_radix(&key[2 * at..][..2], 16).unwrap();
        let raw: Vec<u8> = (0..key.len() / 2).map(byte).collect();
        let signature = DynamicSigningKey::try_from(&raw[..]).unwrap().sign(name.as_bytes());
        assert_eq!(kat::sha256_hex(signature.as_ref()), digest, "{name}");
        // A secret key is the set's id, one secret block and the public key's two.
        let public = [&raw[..1], &raw[1 + raw.len() / 3..]].concat();
        let public = DynamicVerificationKey::try_from(&public[..]).unwrap();
        assert!(public.verify_raw(name.as_bytes(), signature.as_ref()).is_ok(), "{name}");
    }
}
