//! The OPRF: keys, and each message of a one-shot query and of a session.
#![no_main]

use pqveil_fuzz::{CONTEXT, Parser, SEED, accepted, keys, shared};
use pqveil_primitives::codec::fields;
use pqveil_schemes::Result;
use pqveil_schemes::blocks::format::{Kind, Scheme};
use pqveil_schemes::oprf::{
    self, AM_TRUSTED_CLIENT, GOLD, Inputs, Key, Mode, ONE_ROUND_MODES, OUTPUT_BYTES, ServerSession, gold,
};

pqveil_fuzz::target!(parsers);

const MAX_BATCH: usize = 4;

fn parsers() -> Vec<Parser> {
    let secret_keys: Vec<_> = Mode::ALL.iter().map(|mode| Key::encode(mode, SEED).to_vec()).collect();
    let inputs = Inputs { context: CONTEXT, list: shared(fields::join(&[b"input"])) };
    let mut parsers = Vec::from(keys::secret::<Mode>(Kind::OprfKey, &secret_keys, |bytes| {
        let key = accepted(Key::from_bytes(bytes))?;
        assert_eq!(Key::from_bytes(&key.derive(b"account")).unwrap().mode.id(), key.mode.id());
        Some(())
    }));
    for mode in ONE_ROUND_MODES {
        let key = shared(Key::from_bytes(&Key::encode(mode, SEED)).unwrap());
        parsers.extend(session(key, inputs));
        // That mode has only sessions.
        if key.mode.id() != AM_TRUSTED_CLIENT.id() {
            parsers.extend(query(key, inputs));
        }
    }
    let key = shared(Key::from_bytes(&Key::encode(&GOLD, SEED)).unwrap());
    let public_keys = [gold::public_key(key).unwrap()];
    parsers.extend(keys::public::<Mode>(Kind::OprfPublicKey, &public_keys, |bytes| {
        accepted(gold::read_public_key(bytes)).map(drop)
    }));
    parsers.extend(gold_session(key, &public_keys[0], inputs));
    parsers
}

/// A verifying client must refuse every response in a batch but the honest one.
fn gold_session(key: &'static Key, public_key: &[u8], inputs: Inputs) -> Vec<Parser> {
    let (opening_state, opening) = gold::open(public_key, SEED).unwrap();
    let accept = |opening: &[u8]| gold::ServerSession::accept(key, opening, MAX_BATCH, SEED);
    let (server, acceptance) = accept(&opening).unwrap();
    let mut client = gold::connect(&opening_state, &acceptance, SEED).unwrap();
    let mut parsers = vec![
        request("gold opening", key, &opening, accept),
        Parser::new("gold acceptance", [acceptance], move |acceptance| {
            accepted(gold::connect(&opening_state, acceptance, SEED)).map(drop)
        }),
    ];

    let mut server_state = server.save();
    let mut ask = |honest: &[u8], parsers: &mut Vec<Parser>| {
        let saved = server_state.to_vec();
        let respond = move |bytes: &[u8]| gold::ServerSession::resume(&saved).respond(key, bytes, SEED);
        let (next, response) = respond(honest).unwrap();
        server_state = next.save();
        parsers.push(request("gold request", key, honest, respond));
        response
    };
    let mut next = Some(client.prepare(1, SEED).unwrap());
    while let Some(honest) = next {
        let (response, saved) = (ask(&honest, &mut parsers), client.save());
        parsers.push(Parser::only("gold response", &response, move |bytes| {
            accepted(gold::ClientSession::resume(&saved).advance(bytes)).is_some()
        }));
        next = client.advance(&response).unwrap();
    }
    let (waiting, masked) = client.query(inputs).unwrap();
    let answer = ask(&masked, &mut parsers);
    parsers.push(Parser::only("gold answer", &answer, move |bytes| {
        accepted(gold::finalize(&waiting, bytes)).is_some()
    }));
    parsers
}

fn query(key: &'static Key, inputs: Inputs) -> [Parser; 2] {
    let (state, query) = oprf::create_query(key.mode, inputs, SEED).unwrap();
    let respond = |query: &[u8]| oprf::respond(key, query, SEED);
    [response(&state, &respond(&query).unwrap()), request("query", key, &query, respond)]
}

fn session(key: &'static Key, inputs: Inputs) -> [Parser; 6] {
    let (opening_state, opening) = oprf::open(key.mode, SEED);
    let (server, acceptance) = ServerSession::accept(key, &opening, MAX_BATCH, SEED).unwrap();
    let mut client = oprf::connect(&opening_state, &acceptance, SEED).unwrap();

    // The first batch also ends the set-up, so it has a layout of its own.
    let mut batch = |server: &ServerSession| {
        let ((state, batch), saved) = (client.query(inputs).unwrap(), server.save());
        let respond = move |batch: &[u8]| ServerSession::resume(&saved).respond(key, batch, SEED);
        let (next, answer) = respond(&batch).unwrap();
        (next, request("batch", key, &batch, respond), response(&state, &answer))
    };
    let (server, first_batch, first_response) = batch(&server);
    let (_, second_batch, second_response) = batch(&server);
    [
        request("opening", key, &opening, |opening| ServerSession::accept(key, opening, MAX_BATCH, SEED)),
        Parser::new("acceptance", [acceptance], move |acceptance| {
            let client = accepted(oprf::connect(&opening_state, acceptance, SEED))?;
            assert!(oprf::ClientSession::resume(&client.save()).is_ok());
            Some(())
        }),
        first_batch,
        first_response,
        second_batch,
        second_response,
    ]
}

/// A server limits requests by their summaries, so each that it answers must have one.
fn request<T>(
    name: &str,
    key: &'static Key,
    honest: &[u8],
    answer: impl Fn(&[u8]) -> Result<T> + 'static,
) -> Parser {
    Parser::new(name, [honest], move |request| {
        let summary = accepted(oprf::summarize(key.mode, request));
        accepted(answer(request)).map(|_| assert!(summary.is_some()))
    })
}

/// A client cannot verify its output, but it must get exactly one for its one input.
fn response(state: &[u8], honest: &[u8]) -> Parser {
    let state = state.to_vec();
    Parser::new("response", [honest], move |response| {
        accepted(oprf::finalize(&state, response)).map(|output| assert_eq!(output.len(), OUTPUT_BYTES))
    })
}
