//! Standard MAYO: keys, with and without a header, and signatures.
#![no_main]

use pqveil_fuzz::{Parser, accepted, keys};
use pqveil_schemes::blocks::format::{Kind, Scheme};
use pqveil_schemes::blocks::trapdoor::standard::verify_digest;
use pqveil_schemes::mayo::{Set, SigningKey, VerifyingKey};

pqveil_fuzz::target!(parsers);

fn parsers() -> Vec<Parser> {
    Set::ALL.iter().flat_map(|set| parsers_of(set)).collect()
}

fn parsers_of(set: &'static Set) -> Vec<Parser> {
    let (seed, digest) = (vec![7; set.params.seed_bytes], vec![1; set.params.digest_bytes]);
    let secret_key = SigningKey::encode(set, &seed).unwrap().to_vec();
    let signer = SigningKey::from_bytes(&secret_key).unwrap();
    let public_key = signer.public_key();
    let verifier = VerifyingKey::from_bytes(&public_key).unwrap();

    let mut parsers = vec![
        Parser::only("signature", &signer.sign(&digest, &seed).unwrap(), move |signature| {
            verify_digest(&verifier.map, &digest, signature)
        }),
        Parser::new("raw secret key", [seed], |raw| {
            let bytes = accepted(SigningKey::encode(set, raw))?;
            assert_eq!(SigningKey::from_bytes(&bytes).unwrap().raw(), raw);
            Some(())
        }),
        Parser::new("raw public key", [VerifyingKey::decode(&public_key).unwrap().1], |raw| {
            let bytes = accepted(VerifyingKey::encode(set, raw))?;
            assert_eq!(VerifyingKey::decode(&bytes).unwrap().1, raw);
            Some(())
        }),
    ];
    parsers.extend(keys::secret::<Set>(Kind::SigningKey, &[secret_key], |bytes| {
        let key = accepted(SigningKey::from_bytes(bytes))?;
        let (set, _) = VerifyingKey::decode(&key.public_key()).unwrap();
        assert_eq!(*SigningKey::encode(set, key.raw()).unwrap(), *bytes);
        Some(())
    }));
    parsers.extend(keys::public::<Set>(Kind::VerifyingKey, &[public_key], |bytes| {
        let key = accepted(VerifyingKey::from_bytes(bytes))?;
        assert_eq!(VerifyingKey::encode(key.set, VerifyingKey::decode(bytes).unwrap().1).unwrap(), bytes);
        Some(())
    }));
    parsers
}
