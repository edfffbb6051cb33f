//! Honest fast parties on the reference's keys.

use pqveil_primitives::codec::fields;
use pqveil_primitives::secret::Secret;
use pqveil_reference::oprf::{self as reference, Mode};
use pqveil_schemes::oprf::{self, ClientSession, Inputs, Key, ServerSession};

pub const CONTEXT: &[u8] = b"a context";
pub const RANDOMNESS: &[u8; 32] = &[2; 32];

pub fn keys(mode: Mode) -> (reference::Key, Key) {
    let plain = reference::Key::new(mode, &[1; 32]);
    let fast = Key::from_bytes(&plain.to_bytes()).unwrap();
    (plain, fast)
}

/// Input i has i bytes, so lengths straddle the blocks of both hashes.
pub fn inputs(count: usize) -> Vec<Vec<u8>> {
    (0..count).map(|i| vec![i as u8; i]).collect()
}

pub fn with_inputs<T>(inputs: &[Vec<u8>], action: impl FnOnce(Inputs) -> T) -> T {
    let list = fields::join(&inputs.iter().map(Vec::as_slice).collect::<Vec<_>>());
    action(Inputs { context: CONTEXT, list: &list })
}

pub fn expected(key: &reference::Key, inputs: &[Vec<u8>]) -> Vec<u8> {
    inputs.iter().flat_map(|input| key.evaluate(CONTEXT, input)).collect()
}

/// A waiting client's state, and the response to it.
pub type Exchange = (Secret<u8>, Vec<u8>);

pub fn query(key: &Key, inputs: &[Vec<u8>]) -> Exchange {
    let (state, request) =
        with_inputs(inputs, |list| oprf::create_query(key.mode, list, RANDOMNESS)).unwrap();
    (state, oprf::respond(key, &request, RANDOMNESS).unwrap())
}

pub struct Session<'a> {
    key: &'a Key,
    client: ClientSession,
    server: Secret<u8>,
}

impl<'a> Session<'a> {
    pub fn open(key: &'a Key) -> Self {
        let (state, opening) = oprf::open(key.mode, RANDOMNESS);
        let (server, acceptance) = ServerSession::accept(key, &opening, usize::MAX, RANDOMNESS).unwrap();
        Self { key, client: oprf::connect(&state, &acceptance, RANDOMNESS).unwrap(), server: server.save() }
    }

    pub fn batch(&mut self, inputs: &[Vec<u8>]) -> Exchange {
        let (state, request) = with_inputs(inputs, |list| self.client.query(list)).unwrap();
        let (server, response) =
            ServerSession::resume(&self.server).respond(self.key, &request, RANDOMNESS).unwrap();
        self.server = server.save();
        (state, response)
    }
}
