//! Picnic: keys, in our encoding and in the specification's, and signatures.
#![no_main]

use pqveil_fuzz::{Parser, SEED, accepted, keys};
use pqveil_schemes::blocks::format::{Kind, Scheme};
use pqveil_schemes::picnic::{Set, SigningKey, VerifyingKey};

pqveil_fuzz::target!(parsers);

const MESSAGE: &[u8] = b"message";

fn parsers() -> Vec<Parser> {
    Set::ALL.iter().flat_map(|set| parsers_of(set)).collect()
}

fn parsers_of(set: &'static Set) -> Vec<Parser> {
    let secret_key = SigningKey::generate(set, &[7; 64]).to_vec();
    let signer = SigningKey::from_bytes(&secret_key).unwrap();
    let public_key = signer.public_key();
    let verifier = VerifyingKey::from_bytes(&public_key).unwrap();

    let mut parsers = vec![
        Parser::only("signature", &signer.sign(MESSAGE, SEED), move |bytes| verifier.verify(MESSAGE, bytes)),
        Parser::new("raw secret key", [signer.raw().to_vec()], |raw| {
            let bytes = accepted(SigningKey::encode(set, raw))?;
            assert_eq!(*SigningKey::from_bytes(&bytes).unwrap().raw(), *raw);
            Some(())
        }),
        Parser::new("raw public key", [VerifyingKey::raw(&public_key).unwrap().to_vec()], |raw| {
            let bytes = accepted(VerifyingKey::encode(set, raw))?;
            assert_eq!(*VerifyingKey::raw(&bytes).unwrap(), *raw);
            Some(())
        }),
    ];
    parsers.extend(keys::secret::<Set>(Kind::SigningKey, &[secret_key], |bytes| {
        let key = accepted(SigningKey::from_bytes(bytes))?;
        let (set, _) = VerifyingKey::decode(&key.public_key()).unwrap();
        assert_eq!(*SigningKey::encode(set, &key.raw()).unwrap(), *bytes);
        Some(())
    }));
    parsers.extend(keys::public::<Set>(Kind::VerifyingKey, &[public_key], |bytes| {
        accepted(VerifyingKey::from_bytes(bytes))?;
        let (set, _) = VerifyingKey::decode(bytes).unwrap();
        assert_eq!(VerifyingKey::encode(set, &VerifyingKey::raw(bytes).unwrap()).unwrap(), bytes);
        Some(())
    }));
    parsers
}
