//! The exports behind `pqveil/oprf`.
//!
//! `inputs` is a list of length-prefixed fields, and outputs come back one after another.

use pqveil_export::{Value, export};
use pqveil_primitives::secret::Secret;
use pqveil_schemes::Result;
use pqveil_schemes::blocks::format::{Kind, Scheme};
use pqveil_schemes::oprf::{self, ClientSession, Inputs, Key, Mode, ServerSession, gold};

use crate::keys::seed;
use crate::reply::Hex;

crate::text_exports!(Mode, Kind::OprfKey, Kind::OprfPublicKey);

/// A new key.
#[export]
fn generate(mode: &str, randomness: &[u8]) -> Result<Secret<u8>> {
    Ok(Key::encode(Mode::named(mode)?, seed(randomness)))
}

#[derive(Value)]
struct OprfKeyName {
    mode: &'static str,
    key_id: Hex,
}

/// Checks a key.
#[export]
fn read_secret_key(key: &[u8]) -> Result<OprfKeyName> {
    Key::from_bytes(key).map(|key| OprfKeyName { mode: key.mode.name(), key_id: Hex(key.id().to_vec()) })
}

/// Does nothing. These keys are cheap to expand, so none is cached.
#[export]
fn forget_secret_key(_key: &[u8]) {}

/// An account's key.
#[export]
fn derive(key: &[u8], account: &[u8]) -> Result<Secret<u8>> {
    Ok(Key::from_bytes(key)?.derive(account))
}

/// The outputs, as the key's holder computes them.
#[export]
fn evaluate(key: &[u8], context: &[u8], inputs: &[u8]) -> Result<Secret<u8>> {
    Ok(Key::from_bytes(key)?.evaluate(Inputs { context, list: inputs }))
}

#[derive(Value)]
struct RequestSummary {
    is_opening: bool,
    /// How many inputs it asks about.
    count: usize,
    /// Empty unless the request is a batch.
    session: Hex,
    batch_number: u32,
}

/// What a server needs to know of a request before it answers.
#[export]
fn summarize(mode: &str, request: &[u8]) -> Result<RequestSummary> {
    let summary = oprf::summarize(Mode::named(mode)?, request)?;
    Ok(RequestSummary {
        is_opening: summary.kind == Kind::OprfOpening,
        count: summary.count,
        session: Hex(summary.session.to_vec()),
        batch_number: summary.number,
    })
}

/// A client that waits for an answer.
#[derive(Value)]
pub struct Asking {
    pub state: Secret<u8>,
    pub request: Vec<u8>,
}

/// Starts a one-shot query.
#[export]
fn create_query(mode: &str, context: &[u8], inputs: &[u8], randomness: &[u8]) -> Result<Asking> {
    let (state, request) =
        oprf::create_query(Mode::named(mode)?, Inputs { context, list: inputs }, seed(randomness))?;
    Ok(Asking { state, request })
}

/// The response to a one-shot query.
#[export]
fn respond(key: &[u8], request: &[u8], randomness: &[u8]) -> Result<Vec<u8>> {
    oprf::respond(&Key::from_bytes(key)?, request, seed(randomness))
}

/// The outputs of a query or a batch.
#[export]
fn finalize(state: &[u8], response: &[u8]) -> Result<Secret<u8>> {
    if gold::is_own_state(state) { gold::finalize(state, response) } else { oprf::finalize(state, response) }
}

/// Starts a client's session.
#[export]
fn open_session(mode: &str, randomness: &[u8]) -> Result<Asking> {
    let (state, request) = oprf::open(Mode::named(mode)?, seed(randomness));
    Ok(Asking { state, request })
}

/// A server's side of a session, after one step.
#[derive(Value)]
pub struct Answered {
    state: Secret<u8>,
    response: Vec<u8>,
    id: Hex,
}

impl Answered {
    pub fn new((session, response): (ServerSession, Vec<u8>)) -> Self {
        Self { state: session.save(), response, id: Hex(session.id.to_vec()) }
    }

    fn gold((session, response): (gold::ServerSession, Vec<u8>)) -> Self {
        Self { state: session.save(), response, id: Hex(session.id) }
    }
}

/// Starts a server's session.
#[export]
fn accept_session(key: &[u8], request: &[u8], max_batch: usize, randomness: &[u8]) -> Result<Answered> {
    let key = Key::from_bytes(key)?;
    if key.mode.is_verifiable() {
        return gold::ServerSession::accept(&key, request, max_batch, seed(randomness)).map(Answered::gold);
    }
    ServerSession::accept(&key, request, max_batch, seed(randomness)).map(Answered::new)
}

/// Answers a batch.
#[export]
fn respond_in_session(key: &[u8], state: &[u8], request: &[u8], randomness: &[u8]) -> Result<Answered> {
    let key = Key::from_bytes(key)?;
    if key.mode.is_verifiable() {
        return gold::ServerSession::resume(state)
            .respond(&key, request, seed(randomness))
            .map(Answered::gold);
    }
    ServerSession::resume(state).respond(&key, request, seed(randomness)).map(Answered::new)
}

#[derive(Value)]
struct Connected {
    state: Secret<u8>,
    id: Hex,
    max_batch: usize,
}

/// Takes the server's answer to an opening.
#[export]
fn connect_session(state: &[u8], response: &[u8], randomness: &[u8]) -> Result<Connected> {
    if gold::is_own_state(state) {
        let session = gold::connect(state, response, seed(randomness))?;
        return Ok(Connected { state: session.save(), max_batch: session.max_batch, id: Hex(session.id) });
    }
    let session = oprf::connect(state, response, seed(randomness))?;
    Ok(Connected { state: session.save(), id: Hex(session.id.to_vec()), max_batch: session.max_batch })
}

#[derive(Value)]
pub struct Queried {
    /// The session's next state.
    pub state: Secret<u8>,
    pub batch: Asking,
}

/// Starts a batch.
#[export]
fn query_session(state: &[u8], context: &[u8], inputs: &[u8]) -> Result<Queried> {
    if gold::is_own_state(state) {
        let mut session = gold::ClientSession::resume(state);
        let (waiting, request) = session.query(Inputs { context, list: inputs })?;
        return Ok(Queried { state: session.save(), batch: Asking { state: waiting, request } });
    }
    let mut session = ClientSession::resume(state)?;
    let (waiting, request) = session.query(Inputs { context, list: inputs })?;
    Ok(Queried { state: session.save(), batch: Asking { state: waiting, request } })
}
