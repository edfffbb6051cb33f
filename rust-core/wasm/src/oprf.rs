//! The exports behind `pqveil/oprf`. Each returns a [`reply`], whose fields its comment lists.
//!
//! `inputs` is a list of length-prefixed fields, and outputs come back one after another.

use pqveil_schemes::blocks::format::{Kind, Scheme};
use pqveil_schemes::oprf::{self, ClientSession, Inputs, Key, Mode, ServerSession};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::keys::seed;
use crate::reply::{fields, reply};
use crate::text_exports;

text_exports!(Mode, Kind::OprfKey, Kind::OprfKey);

/// The key.
#[wasm_bindgen]
pub fn generate(mode: &str, randomness: &[u8]) -> Vec<u8> {
    reply(&|| fields(&[&Key::encode(Mode::named(mode)?, seed(randomness))]))
}

/// The key again, its mode's name, and its id.
#[wasm_bindgen]
pub fn read_secret_key(bytes: &[u8]) -> Vec<u8> {
    reply(&|| Key::from_bytes(bytes).and_then(|key| fields(&[bytes, key.mode.name().as_bytes(), &key.id()])))
}

/// Nothing. These keys are cheap to expand, so none is cached.
#[wasm_bindgen]
pub fn forget_secret_key(_key: &[u8]) -> Vec<u8> {
    reply(&|| fields(&[]))
}

/// The account's key.
#[wasm_bindgen]
pub fn derive(key: &[u8], account: &[u8]) -> Vec<u8> {
    reply(&|| fields(&[&Key::from_bytes(key)?.derive(account)]))
}

/// The outputs.
#[wasm_bindgen]
pub fn evaluate(key: &[u8], context: &[u8], inputs: &[u8]) -> Vec<u8> {
    reply(&|| fields(&[&Key::from_bytes(key)?.evaluate(Inputs { context, list: inputs })]))
}

/// Whether the request opens a session, its count of inputs, and a batch's session and number.
#[wasm_bindgen]
pub fn summarize(mode: &str, request: &[u8]) -> Vec<u8> {
    reply(&|| {
        let summary = oprf::summarize(Mode::named(mode)?, request)?;
        let is_opening = u8::from(summary.kind == Kind::OprfOpening);
        fields(&[
            &[is_opening],
            &(summary.count as u32).to_le_bytes(),
            summary.session,
            &summary.number.to_le_bytes(),
        ])
    })
}

/// The query's state, and its request.
#[wasm_bindgen]
pub fn create_query(mode: &str, context: &[u8], inputs: &[u8], randomness: &[u8]) -> Vec<u8> {
    reply(&|| {
        let (state, request) =
            oprf::create_query(Mode::named(mode)?, Inputs { context, list: inputs }, seed(randomness))?;
        fields(&[&state, &request])
    })
}

/// The response.
#[wasm_bindgen]
pub fn respond(key: &[u8], request: &[u8], randomness: &[u8]) -> Vec<u8> {
    reply(&|| fields(&[&oprf::respond(&Key::from_bytes(key)?, request, seed(randomness))?]))
}

/// The outputs.
#[wasm_bindgen]
pub fn finalize(state: &[u8], response: &[u8]) -> Vec<u8> {
    reply(&|| fields(&[&oprf::finalize(state, response)?]))
}

/// The client's state, and its request.
#[wasm_bindgen]
pub fn open_session(mode: &str, randomness: &[u8]) -> Vec<u8> {
    reply(&|| {
        let (state, request) = oprf::open(Mode::named(mode)?, seed(randomness));
        fields(&[&state, &request])
    })
}

/// The server's state, its response, and the session's id.
#[wasm_bindgen]
pub fn accept_session(key: &[u8], request: &[u8], max_batch: usize, randomness: &[u8]) -> Vec<u8> {
    reply(&|| {
        let (session, response) =
            ServerSession::accept(&Key::from_bytes(key)?, request, max_batch, seed(randomness))?;
        fields(&[&session.save(), &response, &session.id])
    })
}

/// The client's next state, the session's id, and the largest batch.
#[wasm_bindgen]
pub fn connect_session(state: &[u8], response: &[u8], randomness: &[u8]) -> Vec<u8> {
    reply(&|| {
        let session = oprf::connect(state, response, seed(randomness))?;
        fields(&[&session.save(), &session.id, &(session.max_batch as u32).to_le_bytes()])
    })
}

/// The client's next state, the batch's state, and its request.
#[wasm_bindgen]
pub fn query_session(state: &[u8], context: &[u8], inputs: &[u8]) -> Vec<u8> {
    reply(&|| {
        let mut session = ClientSession::resume(state)?;
        let (waiting, request) = session.query(Inputs { context, list: inputs })?;
        fields(&[&session.save(), &waiting, &request])
    })
}

/// The server's next state, and its response.
#[wasm_bindgen]
pub fn respond_in_session(key: &[u8], state: &[u8], request: &[u8], randomness: &[u8]) -> Vec<u8> {
    reply(&|| {
        let (session, response) =
            ServerSession::resume(state).respond(&Key::from_bytes(key)?, request, seed(randomness))?;
        fields(&[&session.save(), &response])
    })
}
