//! An OPRF's client and server, in a one-shot query, in a session and in a verifiable session.

use pqveil_primitives::codec::fields;
use pqveil_schemes::blocks::format::Scheme;
use pqveil_schemes::oprf::{self, ClientSession, Inputs, Key, Mode, ServerSession, Transfers, gold};

use crate::marks::{publish, secret, unmarked};

const CONTEXT: &[u8] = b"context";

fn account_key(mode: &str) -> Key {
    let master = Key::from_bytes(&Key::encode(Mode::named(mode).unwrap(), &secret::<32>())).unwrap();
    Key::from_bytes(&master.derive(b"account")).unwrap()
}

fn finalize(key: &Key, inputs: Inputs, state: &[u8], response: &[u8]) {
    assert_eq!(publish(&oprf::finalize(state, &publish(response)).unwrap()), publish(&key.evaluate(inputs)));
}

pub fn query(mode: &str) {
    let (key, list) = (account_key(mode), fields::join(&[&secret::<20>()]));
    let inputs = Inputs { context: CONTEXT, list: &list };
    let (state, request) = oprf::create_query(key.mode, inputs, &secret()).unwrap();
    finalize(&key, inputs, &state, &oprf::respond(&key, &request, &secret()).unwrap());
}

pub fn session(mode: &str) {
    let key = account_key(mode);
    let (state, request) = oprf::open(key.mode, &secret());
    let (server, response) = ServerSession::accept(&key, &request, 8, &secret()).unwrap();
    let client = oprf::connect(&state, &publish(&response), &secret()).unwrap();

    let list = fields::join(&[&secret::<20>(), &secret::<200>(), &secret::<1>()]);
    let inputs = Inputs { context: CONTEXT, list: &list };
    let (state, request) = ClientSession::resume(&client.save()).unwrap().query(inputs).unwrap();
    let (_, response) = ServerSession::resume(&server.save()).respond(&key, &request, &secret()).unwrap();
    finalize(&key, inputs, &state, &response);
}

/// Two batches, since the second takes its digits from the first. Each state is saved and resumed, as between exports.
pub fn verifiable_session(mode: &str) {
    let key = account_key(mode);
    let (state, request) = gold::open(&gold::public_key(&key).unwrap(), &secret()).unwrap();
    let (mut server, response) = gold::ServerSession::accept(&key, &request, 8, &secret()).unwrap();
    let mut client = gold::connect(&state, &publish(&response), &secret()).unwrap();
    let mut respond = |request: &[u8]| {
        let resumed = gold::ServerSession::resume(&server.save());
        let (next, response) = resumed.respond(&key, request, &secret()).unwrap();
        server = next;
        // Its elements were published as they were written, so it may have no mark left.
        unmarked(&response)
    };

    for _ in 0..2 {
        let list = fields::join(&[&secret::<20>(), &secret::<200>()]);
        let inputs = Inputs { context: CONTEXT, list: &list };
        let mut next = Some(client.prepare(2, &secret()).unwrap());
        while let Some(request) = next {
            client = gold::ClientSession::resume(&client.save());
            next = client.advance(&respond(&request)).unwrap();
        }
        let (state, request) = client.query(inputs).unwrap();
        let outputs = gold::finalize(&state, &respond(&request)).unwrap();
        assert_eq!(publish(&outputs), publish(&key.evaluate(inputs)));
    }
}

/// The set-up of silent transfers, and a batch of two trees over them.
pub fn silent(mode: &str) {
    let key = account_key(mode);
    let (state, request) = oprf::open(key.mode, &secret());
    let (server, response) = ServerSession::accept(&key, &request, 8, &secret()).unwrap();
    let mut client = oprf::connect(&state, &publish(&response), &secret()).unwrap();

    let list = fields::join(&[&secret::<20>()[..]; 5]);
    let (inputs, mut receiver) = (Inputs { context: CONTEXT, list: &list }, None);
    let (_, request) = client.query_over(Transfers::Inviting, inputs).unwrap();
    let (server, response) = server.respond_over(&mut receiver, true, &key, &request, &secret()).unwrap();
    let mut sender = client.switch(&publish(&response)).unwrap().unwrap();

    let (state, request) = client.query_over(Transfers::Silent(&mut sender), inputs).unwrap();
    let (_, response) = server.respond_over(&mut receiver, true, &key, &request, &secret()).unwrap();
    finalize(&key, inputs, &state, &response);
}
