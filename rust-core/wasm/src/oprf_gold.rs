//! The exports of `pqveil/oprf` that only its verifiable mode has.

use pqveil_export::{Value, export};
use pqveil_primitives::secret::Secret;
use pqveil_schemes::Result;
use pqveil_schemes::blocks::format::Scheme;
use pqveil_schemes::oprf::gold::{self, ClientSession};
use pqveil_schemes::oprf::{GOLD, Key};

use crate::keys::{KeyName, seed};
use crate::oprf::Asking;

/// A key's public key.
#[export]
fn public_key_of(key: &[u8]) -> Result<Vec<u8>> {
    gold::public_key(&Key::from_bytes(key)?)
}

/// Checks a public key.
#[export]
fn read_public_key(key: &[u8]) -> Result<KeyName> {
    gold::read_public_key(key).map(|_| KeyName::new(GOLD.name(), key))
}

/// Starts a client's session with the holder of a public key.
#[export]
fn open_gold_session(public_key: &[u8], randomness: &[u8]) -> Result<Asking> {
    gold::open(public_key, seed(randomness)).map(|(state, request)| Asking { state, request })
}

/// Starts to prepare a batch.
#[export]
fn prepare_batch(state: &[u8], count: usize, randomness: &[u8]) -> Result<Asking> {
    let mut session = ClientSession::resume(state);
    let request = session.prepare(count, seed(randomness))?;
    Ok(Asking { state: session.save(), request })
}

#[derive(Value)]
struct Advanced {
    state: Secret<u8>,
    /// Absent once the batch is prepared.
    request: Option<Vec<u8>>,
}

/// Takes a response while a batch is being prepared.
#[export]
fn advance_batch(state: &[u8], response: &[u8]) -> Result<Advanced> {
    let mut session = ClientSession::resume(state);
    let request = session.advance(response)?;
    Ok(Advanced { state: session.save(), request })
}
