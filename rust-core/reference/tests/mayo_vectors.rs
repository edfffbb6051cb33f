//! MAYO reproduces the known answers of both rounds.
#![cfg(not(target_arch = "wasm32"))]

use pqveil_reference::kat::{self, Drbg, Entry};
use pqveil_reference::mayo::{self, Params};

/// Runs one known-answer test, checks that its signature verifies, and returns its text.
fn answer(params: &Params, entry: &Entry) -> String {
    let mut drbg = Drbg::new(&entry.seed);
    let secret_seed = drbg.bytes(params.salt_bytes);
    let public_key = mayo::keygen(params, &secret_seed);
    let signature = mayo::sign(params, &secret_seed, &entry.message, &drbg.bytes(params.salt_bytes));
    assert!(mayo::verify(params, &public_key, &entry.message, &signature));
    kat::format_entry(entry, &public_key, &secret_seed, &[signature, entry.message.clone()].concat())
}

fn check_file(params: &Params, round: u8, set: u8) {
    let path = format!("mayo-round{round}/PQCsignKAT_{}_MAYO_{set}.rsp", params.salt_bytes);
    let text = kat::read_vectors(&path).expect(&path);
    let expected = kat::parse(&text);
    assert!(!expected.is_empty(), "{path} has no entries");
    for (entry, expected) in kat::entries(expected.len()).iter().zip(expected) {
        assert_eq!(kat::parse(&answer(params, entry)), [expected], "{path}, entry {}", entry.count);
    }
}

#[test]
#[ignore = "needs the outside vectors; `npm test` runs it where they are present"]
fn round_2_matches_the_vector_files() {
    for (params, set) in [(mayo::ROUND2_MAYO1, 1), (mayo::ROUND2_MAYO3, 3), (mayo::ROUND2_MAYO5, 5)] {
        check_file(&params, 2, set);
    }
}

#[test]
#[ignore = "needs the outside vectors; `npm test` runs it where they are present"]
fn round_3_matches_the_vector_files() {
    for (params, set) in [(mayo::MAYO1, 1), (mayo::MAYO2, 2), (mayo::MAYO3, 3), (mayo::MAYO5, 5)] {
        check_file(&params, 3, set);
    }
}

#[test]
fn round_3_matches_the_official_digests() {
    let sets = [mayo::MAYO1, mayo::MAYO2, mayo::MAYO3, mayo::MAYO5];
    for (params, (name, digest)) in sets.iter().zip(kat::OFFICIAL_MAYO_DIGESTS) {
        assert_eq!(kat::sha256_hex(answer(params, &kat::entries(1)[0]).as_bytes()), digest, "{name}");
    }
}

/// Each digest covers the first three entries of an official file, without comments or blank lines.
#[test]
fn round_2_matches_digests_of_the_official_entries() {
    for (params, digest) in [
        (mayo::ROUND2_MAYO1, "c5bfc9d72fc6723632248b326cac854bd64127f9a46ce24481797d2ef1777daa"),
        (mayo::ROUND2_MAYO3, "f8cb5af7177a1a21a79dab4e2296196e6f152b68938824615ce9cd9e96baa3fb"),
        (mayo::ROUND2_MAYO5, "991a7ea5be2919c08ab4a606cb237ab6e57b476fc14fa437a26679b2d5b0066f"),
    ] {
        let text: String = kat::entries(3).iter().map(|entry| answer(&params, entry)).collect();
        assert_eq!(kat::sha256_hex(text.as_bytes()), digest);
    }
}
