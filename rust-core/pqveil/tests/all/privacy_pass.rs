use pqveil::blind::{IssuerKey, IssuerPublicKey, Scheme};
use pqveil::privacy_pass::{Challenge, PendingToken, issue, key_id_of, token_type, verify};
use pqveil::{Error, Result};

use crate::code;
use crate::fixture::Fixture;

#[test]
fn a_stored_token_answers_only_its_challenge() -> Result<()> {
    let stored = Fixture::read("v1/privacy-pass-token");
    let (key, token) = (IssuerPublicKey::from_text(stored.text("publicKey"))?, stored.bytes("token"));
    let challenge =
        |scheme, origin, context| Challenge::new(scheme, stored.text("issuerName"), &[origin], context);
    let (scheme, origin) = (key.scheme(), stored.text("originName"));
    let own = challenge(scheme, origin, None)?;
    assert_eq!(own.as_bytes(), stored.bytes("challenge"));
    let id = verify(&key, &own, &token)?;
    assert_eq!((&id.nonce[..], Some(&id.key_id)), (&token[2..34], key_id_of(&token)));

    for other in [challenge(scheme, "another.example", None)?, challenge(scheme, origin, Some(&[0; 32]))?] {
        assert_eq!(verify(&key, &other, &token), Err(Error::InvalidToken));
    }
    // In the type, the nonce, the digest, the key's id and the proof.
    for position in [1, 2, 34, 66, 999] {
        let mut tampered = token.clone();
        tampered[position] ^= 1;
        assert_eq!(verify(&key, &own, &tampered), Err(Error::InvalidToken));
    }
    for length in [0, 97, 98, token.len() - 1] {
        assert_eq!(verify(&key, &own, &token[..length]), Err(Error::InvalidToken));
    }
    assert_eq!(code(verify(&key, &challenge(Scheme::UovFast, origin, None)?, &token)), "wrong-scheme");
    Ok(())
}

#[test]
fn a_request_names_its_key_and_a_token_has_no_holder_key() -> Result<()> {
    let stored = Fixture::read("v2/blind-mayo1-fast-privacy-pass");
    let issuer = IssuerKey::from_text(stored.text("secretKey"))?;
    let key = issuer.public_key();
    let request = [&[0x6b, 0x41, key.id()[31]], &stored.bytes("request")[..]].concat();
    assert_eq!(issue(&issuer, &request)?, stored.bytes("response"));
    assert_eq!(code(issue(&issuer, &request[3..])), "wrong-key");

    let pending = PendingToken::new(key, &Challenge::new(key.scheme(), "issuer.example", &[], None)?)?;
    let token = pending.finalize(&issue(&issuer, pending.request())?)?;
    assert_eq!(token.len(), 98 + stored.bytes("token").len());
    assert_eq!(token_type(Scheme::RainMayo1Short), 0x6b50);
    Ok(())
}

#[test]
fn names_are_hosts() {
    let is_taken = |name| Challenge::new(Scheme::default(), "issuer.example", &[name], None).is_ok();
    assert_eq!(["a.example:8443", "[::1]", "[::1]:80"].map(is_taken), [true; 3]);
    assert_eq!(
        ["", "https://a.example", "a.example/", "a,b", "a:", "bücher.example"].map(is_taken),
        [false; 6]
    );
}
