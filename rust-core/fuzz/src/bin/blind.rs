//! Blind credentials: issuers' keys, requests, responses, holders' stored states, prepared showings and tokens.
#![no_main]

use pqveil_fuzz::checksums::reseal_for;
use pqveil_fuzz::{CONTEXT, Parser, SEED, accepted, keys, shared};
use pqveil_primitives::transcript::Transcript;
use pqveil_schemes::blind::{
    self, EarlierWork, HolderState, IssuerKey, IssuerPublicKey, Params, Purpose, Showing, Signed,
    any_protocol,
};
use pqveil_schemes::blocks::format::{Kind, Scheme, seal_seed};

pqveil_fuzz::target!(parsers);

fn parsers() -> Vec<Parser> {
    let key = |scheme, is_tracing| IssuerKey::encode(scheme, is_tracing, SEED).unwrap().to_vec();
    // A case for each kind of token, each hash and each format. Higher levels differ in lengths, and are slow.
    let cases = [
        (key("mayo1-fast", false), Purpose::General, &b""[..]),
        (key("mayo1-fast", false), Purpose::PrivacyPass, b""),
        (key("mayo1-fast", true), Purpose::General, b""),
        (key("shake-mayo1-fast", false), Purpose::General, b"metadata"),
        (key("rain-mayo1-fast", false), Purpose::General, b""),
        (seal_seed([1, Kind::IssuerSecretKey as u8, 1], SEED).to_vec(), Purpose::General, b""),
    ];
    let (mut parsers, mut secret_keys, mut public_keys) = (Vec::new(), Vec::new(), Vec::new());
    for (secret_key, purpose, metadata) in cases {
        let issuer = shared(IssuerKey::from_bytes(any_protocol, &secret_key).unwrap());
        parsers.extend(round_trip(issuer, purpose, Signed { message: b"message", metadata }));
        public_keys.push(issuer.public_key().to_vec());
        secret_keys.push(secret_key);
    }
    parsers.extend(keys::secret::<Params>(Kind::IssuerSecretKey, &secret_keys, |bytes| {
        let issuer = accepted(IssuerKey::from_bytes(any_protocol, bytes))?;
        assert!(IssuerPublicKey::from_bytes(any_protocol, issuer.public_key()).is_ok());
        Some(())
    }));
    parsers.extend(keys::public::<Params>(Kind::IssuerPublicKey, &public_keys, |bytes| {
        let key = accepted(IssuerPublicKey::from_bytes(any_protocol, bytes))?;
        assert!(bytes.starts_with(&key.params().header(Kind::IssuerPublicKey)));
        Some(())
    }));
    parsers
}

/// The parsers of all that one credential passes through.
fn round_trip(issuer: &'static IssuerKey, purpose: Purpose, signed: Signed<'static>) -> Vec<Parser> {
    let key = shared(IssuerPublicKey::from_bytes(any_protocol, issuer.public_key()).unwrap());
    let mut state = blind::request(key, purpose, signed, SEED).unwrap();
    let (request, pending) = (state.request(key), state.to_bytes(key, Kind::PendingCredential).to_vec());
    let response = issuer.issue(&request, signed.metadata, SEED).unwrap();
    blind::finalize(key, &mut state, &response).unwrap();
    let issued = state.to_bytes(key, Kind::Credential).to_vec();
    let context = if purpose == Purpose::PrivacyPass { &[] } else { CONTEXT };
    let token = blind::show(key, &mut state, context, SEED).unwrap();
    let shown = state.to_bytes(key, Kind::Credential).to_vec();

    let stored = |kind: Kind, honest: &[&Vec<u8>]| {
        // A state is sealed to its issuer's key.
        let mut transcript = Transcript::new(key.params().level(), "pqveil/1/blind/key");
        let owner = transcript.append("key", issuer.public_key()).digest("digest");
        Parser::new(kind.noun(), honest, move |bytes| {
            let state = accepted(HolderState::from_bytes(key, kind, bytes))?;
            assert_eq!(*state.to_bytes(key, kind), *bytes);
            Some(())
        })
        .mended(move |bytes| reseal_for(&owner, bytes))
    };
    let prepared = blind::prepare(key, &state, &[]).unwrap().map(|prepared| {
        let issued = issued.clone();
        Parser::only("prepared showing", &prepared, move |prepared| {
            let mut state = HolderState::from_bytes(key, Kind::Credential, &issued).unwrap();
            accepted(blind::show_with(key, &mut state, context, SEED, EarlierWork::Prepared(prepared)))
                .is_some()
        })
    });
    let mut parsers = vec![
        stored(Kind::PendingCredential, &[&pending]),
        stored(Kind::Credential, &[&issued, &shown]),
        Parser::new("request", [request], move |request| {
            let response = accepted(issuer.issue(request, signed.metadata, SEED));
            assert_eq!(response.is_some(), key.request_id(request).is_ok());
            response.map(|response| assert_eq!(response.len(), key.params().response_bytes()))
        }),
        Parser::only("response", &response, move |response| {
            let mut state = HolderState::from_bytes(key, Kind::PendingCredential, &pending).unwrap();
            accepted(blind::finalize(key, &mut state, response)).is_some()
        }),
        Parser::only("token", &token, move |token| {
            accepted(blind::serial(key, purpose, signed, Showing { token, context })).flatten().is_some()
        }),
    ];
    parsers.extend(prepared);
    parsers
}
