//! KKW signatures and their keys.
#![no_main]

use pqveil_fuzz::{CONTEXT, Parser, SEED, accepted, keys};
use pqveil_schemes::blocks::format::{Kind, Scheme};
use pqveil_schemes::kkw::{DIGEST_BYTES, Set, SigningKey, VerifyingKey};

pqveil_fuzz::target!(parsers);

const DIGEST: &[u8] = &[1; DIGEST_BYTES];

fn parsers() -> Vec<Parser> {
    Set::ALL.iter().flat_map(|set| parsers_of(set)).collect()
}

fn parsers_of(set: &Set) -> Vec<Parser> {
    let secret_key = SigningKey::encode(set, SEED).to_vec();
    let signer = SigningKey::from_bytes(&secret_key).unwrap();
    let verifier = VerifyingKey::from_bytes(signer.public_key()).unwrap();

    let mut parsers = vec![Parser::only("signature", &signer.sign(DIGEST, CONTEXT, SEED), move |bytes| {
        verifier.verify(DIGEST, CONTEXT, bytes)
    })];
    parsers.extend(keys::secret::<Set>(Kind::SigningKey, &[secret_key], |bytes| {
        let key = accepted(SigningKey::from_bytes(bytes))?;
        assert!(VerifyingKey::from_bytes(key.public_key()).is_ok());
        Some(())
    }));
    parsers.extend(keys::public::<Set>(Kind::VerifyingKey, &[signer.public_key().to_vec()], |bytes| {
        let key = accepted(VerifyingKey::from_bytes(bytes));
        assert_eq!(key.is_some(), VerifyingKey::decode(bytes).is_ok());
        key.map(drop)
    }));
    parsers
}
