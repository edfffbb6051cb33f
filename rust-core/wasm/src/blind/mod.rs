//! The exports behind `pqveil/blind`. Each returns a [`reply`], whose fields its comment lists.
//!
//! Between calls, a holder's state is in the form of a stored pending credential.

mod protocols;

use std::rc::Rc;

use pqveil_schemes::Result;
use pqveil_schemes::blind::{
    self, HolderState, IssuerKey, IssuerPublicKey, Params, Purpose, Showing, Signed,
};
use pqveil_schemes::blocks::format::{Kind, Scheme};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::keys::seed;
use crate::reply::{fields, reply};
use crate::{cached_key_exports, text_exports};
use protocols::protocol;

cached_key_exports!(
    IssuerKey = |bytes| IssuerKey::from_bytes(protocol, bytes),
    IssuerPublicKey = |bytes| IssuerPublicKey::from_bytes(protocol, bytes),
);

fn state_kind(is_credential: bool) -> Kind {
    if is_credential { Kind::Credential } else { Kind::PendingCredential }
}

fn purpose(is_for_privacy_pass: bool) -> Purpose {
    if is_for_privacy_pass { Purpose::PrivacyPass } else { Purpose::General }
}

fn resume(key: &[u8], state: &[u8]) -> Result<(Rc<IssuerPublicKey>, HolderState)> {
    let key = public_key(key)?;
    let state = HolderState::from_own_bytes(&key, Kind::PendingCredential, state)?;
    Ok((key, state))
}

fn describe(key: &IssuerPublicKey, state: &HolderState) -> Result<Vec<u8>> {
    let bytes = state.to_bytes(key, Kind::PendingCredential);
    fields(&[
        &bytes,
        &state.request(key),
        state.message(),
        &[u8::from(state.stage() == blind::Stage::Shown)],
        state.metadata(),
    ])
}

/// The name of a key's scheme, which may be another module's.
#[wasm_bindgen]
pub fn scheme_of(is_secret: bool, key: &[u8]) -> Vec<u8> {
    let kind = if is_secret { Kind::IssuerSecretKey } else { Kind::IssuerPublicKey };
    reply(&|| fields(&[Params::read_header(kind, key)?.0.name().as_bytes()]))
}

/// The secret key, of any module's scheme.
#[wasm_bindgen]
pub fn generate(scheme: &str, is_tracing: bool, randomness: &[u8]) -> Vec<u8> {
    reply(&|| fields(&[&IssuerKey::encode(scheme, is_tracing, seed(randomness))?]))
}

/// The scheme's name, and the key's id.
#[wasm_bindgen]
pub fn read_public_key(key: &[u8]) -> Vec<u8> {
    reply(&|| public_key(key).and_then(|key| fields(&[key.params().name().as_bytes(), key.id()])))
}

/// The lengths of a request, a response and a token; the format; whether the key traces; and the kind of its tokens.
#[wasm_bindgen]
pub fn describe_key(key: &[u8], is_for_privacy_pass: bool) -> Vec<u8> {
    reply(&|| {
        let key = public_key(key)?;
        let (params, kind) = (key.params(), key.token_kind(purpose(is_for_privacy_pass)));
        let [request, response, token, format] = [
            params.request_bytes(),
            params.response_bytes(),
            key.token_bytes(purpose(is_for_privacy_pass)),
            params.version().into(),
        ]
        .map(|number| (number as u32).to_le_bytes());
        fields(&[&request, &response, &token, &format, &[u8::from(key.is_tracing())], kind.name().as_bytes()])
    })
}

text_exports!(Params, Kind::IssuerSecretKey, Kind::IssuerPublicKey);

/// The state, the request, the message, whether it has been shown, and the metadata.
#[wasm_bindgen]
pub fn request(
    key: &[u8],
    is_for_privacy_pass: bool,
    message: &[u8],
    metadata: &[u8],
    randomness: &[u8],
) -> Vec<u8> {
    reply(&|| {
        public_key(key).and_then(|key| {
            let signed = Signed { message, metadata };
            describe(&key, &blind::request(&key, purpose(is_for_privacy_pass), signed, seed(randomness))?)
        })
    })
}

/// As for [`request`].
#[wasm_bindgen]
pub fn read_state(key: &[u8], is_credential: bool, stored: &[u8]) -> Vec<u8> {
    reply(&|| {
        let key = public_key(key)?;
        describe(&key, &HolderState::from_bytes(&key, state_kind(is_credential), stored)?)
    })
}

/// The stored form.
#[wasm_bindgen]
pub fn write_state(key: &[u8], is_credential: bool, state: &[u8]) -> Vec<u8> {
    reply(&|| {
        resume(key, state)
            .and_then(|(key, state)| fields(&[&state.to_bytes(&key, state_kind(is_credential))]))
    })
}

/// The response.
#[wasm_bindgen]
pub fn issue(key: &[u8], request: &[u8], metadata: &[u8], randomness: &[u8]) -> Vec<u8> {
    let answer = |key: &IssuerKey| key.issue(request, metadata, seed(randomness));
    reply(&|| fields(&[&SECRET_KEYS.with(|keys| keys.sign_with(key, answer))?]))
}

/// The next state.
#[wasm_bindgen]
pub fn finalize(key: &[u8], state: &[u8], response: &[u8]) -> Vec<u8> {
    reply(&|| {
        let (key, mut state) = resume(key, state)?;
        blind::finalize(&key, &mut state, response)?;
        fields(&[&state.to_bytes(&key, Kind::PendingCredential)])
    })
}

/// The next state, the token, and whether the state is now tied to its context.
#[wasm_bindgen]
pub fn show(key: &[u8], state: &[u8], context: &[u8], randomness: &[u8]) -> Vec<u8> {
    reply(&|| {
        let (key, mut state) = resume(key, state)?;
        let token = blind::show(&key, &mut state, context, seed(randomness))?;
        fields(&[
            &state.to_bytes(&key, Kind::PendingCredential),
            &token,
            &[u8::from(state.stage() == blind::Stage::Shown)],
        ])
    })
}

/// The serial, which is empty unless the token is valid.
#[wasm_bindgen]
pub fn serial(
    key: &[u8],
    is_for_privacy_pass: bool,
    message: &[u8],
    metadata: &[u8],
    token: &[u8],
    context: &[u8],
) -> Vec<u8> {
    reply(&|| {
        fields(&[&blind::serial(
            &*public_key(key)?,
            purpose(is_for_privacy_pass),
            Signed { message, metadata },
            Showing { token, context },
        )?
        .unwrap_or_default()])
    })
}

/// The request's id.
#[wasm_bindgen]
pub fn request_id(key: &[u8], request: &[u8]) -> Vec<u8> {
    reply(&|| fields(&[&public_key(key)?.request_id(request)?]))
}

/// The request's id, which is empty unless these are two showings of one credential.
#[wasm_bindgen]
pub fn trace(
    key: &[u8],
    message: &[u8],
    token: &[u8],
    context: &[u8],
    token2: &[u8],
    context2: &[u8],
) -> Vec<u8> {
    let showings = [Showing { token, context }, Showing { token: token2, context: context2 }];
    reply(&|| fields(&[&blind::trace(&*public_key(key)?, message, showings)?.unwrap_or_default()]))
}
