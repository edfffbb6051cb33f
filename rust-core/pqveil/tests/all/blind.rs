use pqveil::blind::{Credential, IssuerKey, IssuerPublicKey, PendingCredential, Scheme, Signed};
use pqveil::{Error, Result};
use pqveil_schemes::blind::Params;
use pqveil_schemes::blocks::format::Scheme as _;

use crate::code;
use crate::fixture::Fixture;

#[test]
fn every_scheme_has_its_variant() -> Result<()> {
    for params in Params::ALL {
        assert_eq!(params.name().parse::<Scheme>()?.to_string(), params.name());
    }
    assert_eq!(code("mayo2-fast".parse::<Scheme>()), "unknown-scheme");
    Ok(())
}

#[test]
fn stored_keys_and_states_give_the_stored_token() -> Result<()> {
    for name in ["v1/blind-mayo1-fast", "v2/blind-mayo1-fast"] {
        let stored = Fixture::read(name);
        let issuer = IssuerKey::from_text(&format!("\u{feff}{}\r\n", stored.text("secretKey")))?;
        assert_eq!(*issuer.to_bytes(), stored.bytes("secretKey"));
        assert_eq!(&*issuer.to_text(), stored.text("secretKey"));
        assert_eq!(issuer.public_key().to_text(), stored.text("publicKey"));
        let key = IssuerPublicKey::from_text(stored.text("publicKey"))?;
        assert_eq!((key.as_bytes(), key.id()), (&stored.bytes("publicKey")[..], &stored.digest("keyId")));

        let pending = PendingCredential::from_bytes(&key, &stored.bytes("waiting"))?;
        assert_eq!(pending.request(), stored.bytes("request"));
        assert_eq!(code(pending.finalize(&stored.bytes("response")[..40])), "truncated");
        assert_eq!(*pending.finalize(&stored.bytes("response"))?.to_bytes(), stored.bytes("unshown"));

        let context = stored.text("context").as_bytes();
        let token = Credential::from_bytes(&key, &stored.bytes("unshown"))?.show(context)?;
        assert_eq!(token, stored.bytes("token"));
        let signed = Signed::message(stored.text("message").as_bytes());
        assert_eq!(key.verify(&token, signed, context)?, stored.digest("serial"));
        assert_eq!(key.verify(&token, Signed::message(b"another"), context), Err(Error::InvalidToken));
        assert_eq!(key.verify(&[], signed, context), Err(Error::InvalidToken));
        assert_eq!(
            code(key.verify(&token, Signed { metadata: b"any", ..signed }, context)),
            "metadata-unsupported"
        );
        assert_eq!(code(key.verify(&token, signed, &vec![0; (1 << 20) + 1])), "too-large");
        assert_eq!(code(IssuerPublicKey::from_text(stored.text("secretKey"))), "wrong-kind");
    }
    Ok(())
}

#[test]
fn a_tracing_key_needs_consent_and_its_credential_takes_one_context() -> Result<()> {
    let issuer = IssuerKey::from_text(Fixture::read("v1/blind-mayo1-fast").text("secretKey"))?;
    let (key, signed) = (issuer.public_key(), Signed::message(b"message"));
    assert!(key.is_tracing());
    assert_eq!(code(key.request(signed)), "invalid-argument");
    let pending = key.request_traceable(signed)?;
    let response = issuer.issue(pending.request())?;
    key.verify(&pending.finalize(&response)?.show(b"here")?, signed, b"here")?;
    assert_eq!(code(pending.finalize(&response)?.show(b"there")), "already-shown");
    Ok(())
}

#[test]
fn metadata_is_bound() -> Result<()> {
    let stored = Fixture::read("v2/blind-shake-mayo1-fast");
    let issuer = IssuerKey::from_text(stored.text("secretKey"))?;
    let [message, metadata, context] =
        ["message", "metadata", "context"].map(|name| stored.text(name).as_bytes());
    let (key, signed) = (issuer.public_key(), Signed { message, metadata });
    key.verify(&stored.bytes("token"), signed, context)?;
    let pending = key.request(signed)?;
    assert_eq!(code(pending.finalize(&issuer.issue(pending.request())?)), "invalid-response");
    pending.finalize(&issuer.issue_with_metadata(pending.request(), metadata)?)?;
    Ok(())
}

#[test]
fn keys_are_fresh_shared_by_threads_and_not_printed() -> Result<()> {
    fn is_shared<T: Send + Sync + 'static>() {}
    is_shared::<(IssuerKey, PendingCredential, Credential, pqveil::privacy_pass::PendingToken)>();
    let _: Box<dyn std::error::Error + Send + Sync> = Error::InvalidToken.into();

    let [issuer, other] = [IssuerKey::generate(Scheme::default())?, IssuerKey::generate(Scheme::default())?];
    assert_ne!(issuer.public_key().id(), other.public_key().id());
    let id = hex::encode(issuer.public_key().id());
    assert_eq!(
        format!("{issuer:?} {:?} {:?}", issuer.to_bytes(), issuer.to_text()),
        format!(
            "IssuerKey {{ public_key: IssuerPublicKey(mayo1-fast, {id}), .. }} SecretBytes(..) SecretText(..)"
        )
    );
    Ok(())
}
