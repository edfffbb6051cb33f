//! An issuer and a holder. The request, the response and the message stay marked for as long as they could link a token.

use pqveil_schemes::blind::{
    self, EarlierWork, HolderState, IssuerKey, IssuerPublicKey, Purpose, Showing, Signed, any_protocol,
};
use pqveil_schemes::blocks::format::Kind;

use crate::marks::{is_marked, publish, secret, unmarked};

const CONTEXT: &[u8] = b"context";

pub fn run(scheme: &str) {
    round_trip(scheme, false);
}

pub fn tracing(scheme: &str) {
    round_trip(scheme, true);
}

fn round_trip(scheme: &str, is_tracing: bool) {
    let stored = IssuerKey::encode(scheme, is_tracing, &secret()).unwrap();
    let issuer = IssuerKey::from_bytes(any_protocol, &stored).unwrap();
    let key = IssuerPublicKey::from_bytes(any_protocol, &unmarked(issuer.public_key())).unwrap();
    let (message, metadata) =
        (secret::<32>(), if scheme.starts_with("shake") { &b"metadata"[..] } else { &[] });

    let signed = Signed { message: &message, metadata };
    let mut draft = Vec::new();
    let mut state = blind::request_with(&key, Purpose::General, signed, &secret(), Some(&mut draft)).unwrap();
    let request = state.request(&key);
    let response = issuer.issue(&request, metadata, &secret()).unwrap();
    assert!(is_marked(&request) && is_marked(&response));
    blind::finalize(&key, &mut state, &response).unwrap();

    let stored = state.to_bytes(&key, Kind::Credential);
    let mut state = HolderState::from_bytes(&key, Kind::Credential, &stored).unwrap();
    let token = publish(&blind::show(&key, &mut state, CONTEXT, &secret()).unwrap());
    if let Some(prepared) = blind::prepare(&key, &state, &draft).unwrap() {
        let again = blind::show_with(&key, &mut state, CONTEXT, &secret(), EarlierWork::Prepared(&prepared));
        assert!(publish(&again.unwrap()) == token);
    }
    let signed = Signed { message: &publish(&message), metadata };
    let showing = Showing { token: &token, context: CONTEXT };
    assert!(blind::serial(&key, Purpose::General, signed, showing).unwrap().is_some());
}
