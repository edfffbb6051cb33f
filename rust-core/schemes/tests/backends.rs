//! Every backend that this processor has gives the same bytes. The choice is the whole process's, so this is a binary of
//! its own, with one test.

use pqveil_primitives::simd::Backend;
use pqveil_schemes::Result;
use pqveil_schemes::blind::{self, IssuerKey, IssuerPublicKey, Purpose, Showing, Signed, any_protocol};
use pqveil_schemes::blocks::format::Scheme;
use pqveil_schemes::preimage::{Hash, Profile, Statement};

/// Between them these use every kernel: Keccak at each width, the three fields, GF(16) and sliced products.
fn outputs() -> Result<Vec<Vec<u8>>> {
    let mut outputs = Vec::new();
    for scheme in ["mayo1-fast", "mayo3-fast", "mayo5-fast"] {
        let issuer = IssuerKey::from_bytes(any_protocol, &IssuerKey::encode(scheme, false, &[1; 32])?)?;
        let key = IssuerPublicKey::from_bytes(any_protocol, issuer.public_key())?;
        let (purpose, signed) = (Purpose::PrivacyPass, Signed { message: b"message", metadata: b"" });
        let mut holder = blind::request(&key, purpose, signed, &[2; 32])?;
        let response = issuer.issue(&holder.request(&key), b"", &[3; 32])?;
        blind::finalize(&key, &mut holder, &response)?;
        let token = blind::show(&key, &mut holder, b"", &[4; 32])?;
        let serial = blind::serial(&key, purpose, signed, Showing { token: &token, context: b"" })?;
        outputs.extend([issuer.public_key().to_vec(), token, serial.expect("a valid token")]);
    }
    let (digest, profile) = (Hash::Shake256.digest(b"secret", None)?, Profile::named("fast")?);
    let statement = Statement::new(Hash::Shake256, &digest, 6)?;
    let proof = statement.prove(b"secret", profile, b"", &[5; 32])?;
    assert!(statement.verify(&proof, &[profile], b""));
    outputs.push(proof);
    Ok(outputs)
}

#[test]
fn backends_agree() -> Result<()> {
    let fastest = Backend::current();
    let (available, missing): (Vec<_>, Vec<_>) =
        Backend::ALL.into_iter().partition(|backend| backend.is_available());
    assert_eq!(available.last(), Some(&fastest));
    assert!(missing.iter().all(|backend| !backend.select()));
    // Written past the harness, which hides what a passing test prints.
    std::io::Write::write_all(
        &mut std::io::stderr(),
        format!("Backends run: {available:?}. Not run: {missing:?}.\n").as_bytes(),
    )
    .expect("a console");

    let expected = outputs()?;
    for backend in available.into_iter().filter(|&backend| backend != fastest) {
        assert!(backend.select() && Backend::current() == backend);
        assert!(outputs()? == expected, "{backend:?} differs from {fastest:?}");
    }
    Ok(())
}
