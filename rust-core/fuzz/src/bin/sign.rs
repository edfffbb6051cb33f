//! Plain and ring signatures: keys, rings, ring files and signatures.
#![no_main]

use pqveil_fuzz::checksums::mend_text;
use pqveil_fuzz::{CONTEXT, Parser, SEED, accepted, keys, shared};
use pqveil_schemes::blocks::format::{Kind, Scheme};
use pqveil_schemes::signature::{
    self, FAST, KeyScheme, MESSAGE_DIGEST_BYTES, Profile, Ring, Signed, Signers, SigningKey, VerifyingKey,
};

pqveil_fuzz::target!(parsers);

const SIGNED: Signed = Signed { message_digest: &[1; MESSAGE_DIGEST_BYTES], context: CONTEXT };

fn parsers() -> Vec<Parser> {
    KeyScheme::ALL.iter().flat_map(|scheme| parsers_of(scheme)).collect()
}

fn parsers_of(scheme: &KeyScheme) -> Vec<Parser> {
    let secret_keys = [1, 2, 3].map(|byte| SigningKey::encode(scheme, &[byte; 32]).to_vec());
    let signers = shared(secret_keys.each_ref().map(|bytes| SigningKey::from_bytes(bytes).unwrap()));
    let public_keys = signers.each_ref().map(|key| key.public_key().bytes().to_vec());
    let members = ring_of(&public_keys.concat()).unwrap();
    let ring = shared(Ring::from_bytes(&members).unwrap());
    let file = [b"# Members\n", &ring.to_text().unwrap()[..]].concat();

    let signature = |name, ring, verifier: Signers<'static>| {
        let honest = signature::sign(&signers[0], ring, &FAST, SIGNED, SEED).unwrap();
        Parser::only(name, &honest, move |bytes| signature::verify(verifier, Profile::ALL, SIGNED, bytes))
    };
    let mut parsers = vec![
        signature("signature", None, Signers::One(signers[0].public_key())),
        signature("ring signature", Some(ring), Signers::AnyOf(ring)),
        Parser::new("list of members", [public_keys.concat()], |keys| {
            assert!(Ring::from_bytes(&ring_of(keys)?).is_ok());
            Some(())
        }),
        Parser::new("ring", [members], |bytes| {
            let members: Vec<u8> = accepted(Ring::from_bytes(bytes))?.members().flatten().collect();
            assert_eq!(ring_of(&members).unwrap(), bytes);
            Some(())
        }),
        Parser::new("ring file", [file], |file| {
            let bytes = accepted(Ring::encode_text(&String::from_utf8_lossy(file)))?;
            let rewritten = Ring::from_bytes(&bytes).unwrap().to_text().unwrap();
            assert_eq!(Ring::encode_text(str::from_utf8(&rewritten).unwrap()).unwrap(), bytes);
            Some(())
        })
        .mended(mend_text),
    ];
    parsers.extend(keys::secret::<KeyScheme>(Kind::SigningKey, &secret_keys, |bytes| {
        let key = accepted(SigningKey::from_bytes(bytes))?;
        assert!(VerifyingKey::from_bytes(key.public_key().bytes()).is_ok());
        Some(())
    }));
    parsers.extend(keys::public::<KeyScheme>(Kind::VerifyingKey, &public_keys, |bytes| {
        accepted(VerifyingKey::from_bytes(bytes))?;
        assert!(Ring::from_bytes(&ring_of(bytes).unwrap()).unwrap().members().eq([bytes]));
        Some(())
    }));
    parsers
}

/// The ring of public keys that follow one another.
fn ring_of(mut keys: &[u8]) -> Option<Vec<u8>> {
    let keys = std::iter::from_fn(|| (!keys.is_empty()).then(|| VerifyingKey::take(&mut keys)));
    accepted(Ring::encode("index", keys.enumerate()))
}
