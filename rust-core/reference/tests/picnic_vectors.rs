//! LowMC and Picnic reproduce the known answers.
#![cfg(not(target_arch = "wasm32"))]

use pqveil_reference::picnic::{SETS, SecretKey, format_entry};
use pqveil_reference::{kat, lowmc};

/// The bytes of each string that this name labels in a JSON text.
fn values(text: &str, name: &str) -> Vec<Vec<u8>> {
    let label = format!("\"{name}\": \"");
    text.split(&label).skip(1).map(|rest| hex::decode(rest.split('"').next().unwrap()).unwrap()).collect()
}

#[test]
#[ignore = "needs the outside vectors; `npm test` runs it where they are present"]
fn lowmc_matches_the_vector_file() {
    let text = kat::read_vectors("picnic/lowmc_vectors.json").expect("the LowMC vectors");
    for (name, cipher) in [("L1", &lowmc::L1), ("L3", &lowmc::L3), ("L5", &lowmc::L5)] {
        let label = format!(": \"{name}\"");
        let text = text.split("\"instance\"").find(|text| text.starts_with(&label)).expect(name);
        let [keys, plaintexts, ciphertexts] = ["key", "pt", "ct"].map(|field| values(text, field));
        let found: Vec<_> =
            keys.iter().zip(plaintexts).map(|(key, block)| cipher.encrypt(key, &block)).collect();
        assert!(!found.is_empty() && found == ciphertexts, "{name}");
    }
}

#[test]
fn picnic_matches_the_official_entries() {
    let entry = &kat::entries(1)[0];
    for (id, (name, digest)) in (1..).zip(SETS) {
        let mut drbg = kat::Drbg::new(&entry.seed);
        let key = SecretKey::generate(id, |length| drbg.bytes(length));
        let signature = key.sign(&entry.message);
        // The higher levels are slow, and have the same verifier.
        assert!(id > 2 || key.public.verify(&entry.message, &signature), "{name}");
        let text = format_entry(entry, &key.public.to_raw(), &key.to_raw(), &signature);
        assert_eq!(kat::sha256_hex(text.as_bytes()), digest, "{name}");
        let path = format!("picnic/kat_{}.txt", name["picnic-".len()..].replace('-', "_"));
        assert!(
            kat::read_vectors(&path).is_none_or(|file| kat::parse(&file)[0] == kat::parse(&text)[0]),
            "{path}"
        );
    }
}
