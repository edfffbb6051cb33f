//! The server against a client that is built from the public transfers and the wire format.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use pqveil_primitives::codec::fields;
use pqveil_primitives::secret::Secret;
use pqveil_reference::flaw::Flaw;
use pqveil_reference::format::Kind;
use pqveil_reference::oprf::functions::N;
use pqveil_reference::oprf::{Mode, key_recovery, wire};
use pqveil_reference::ot::trees::{self, Tree};
use pqveil_reference::ot::{LEAVES, cheating, extension as plain};
use pqveil_schemes::blocks::ot::base::{self, Run};
use pqveil_schemes::blocks::ot::extension::{self, Receiver, Sender};
use pqveil_schemes::oprf::{self, Key, ServerSession};
use pqveil_schemes::{Code, Result};

use crate::oprf_support::{CONTEXT, RANDOMNESS, keys, with_inputs};
use crate::ot_support::{all_differ, coins, integers, plain_trees, vectors};

const RUN: Run = Run { nonce: &[3; 32], number: 0 };

/// A client after an honest opening, beside the server's state, which no cheat reads.
struct Client {
    mode: Mode,
    id: Vec<u8>,
    /// 128 pairs for its trees, then any for the key's bits.
    pads: Vec<u128>,
    server: Secret<u8>,
}

impl Client {
    fn open(mode: Mode, key: &Key) -> Self {
        let (seed, delta) = ([4; 32], [0x5a; 16]);
        let choices = extension::base_choices(&delta);
        let mut opening = wire::request_head(mode, Kind::OprfOpening, RUN.nonce, 0, 0);
        base::request(RUN, &seed, &choices, &mut opening);
        let (server, acceptance) = ServerSession::accept(key, &opening, usize::MAX, RANDOMNESS).unwrap();

        let id = wire::session_id(&acceptance);
        let (ciphertexts, rest) = acceptance[wire::RESPONSE_HEAD_BYTES + 4..].split_at(base::RESPONSE_BYTES);
        let (setup, extended) = rest.split_at(extension::SETUP_BYTES);
        let base_pads = base::receive(RUN, &seed, &choices, &wire::request_digest(&opening), ciphertexts);
        let sender = Sender::new(&wire::salt(&id, "server's trees", 0), &delta, &base_pads, setup).unwrap();
        let choice_bytes = if mode == Mode::AmTrustedClient { 16 + N / 8 } else { 16 };
        let pads = integers(&sender.extend(&wire::salt(&id, "opening", 0), choice_bytes, extended).unwrap());
        Self { mode, id, pads, server: server.save() }
    }

    fn salt(&self, purpose: &str, number: u32) -> Vec<u8> {
        wire::salt(&self.id, purpose, number)
    }

    fn send(&self, key: &Key, number: u32, count: usize, body: &[u8]) -> Result<(ServerSession, Vec<u8>)> {
        let head = wire::request_head(self.mode, Kind::OprfBatch, &self.id, number, count);
        ServerSession::resume(&self.server).respond(key, &[&head, body].concat(), RANDOMNESS)
    }

    /// The error, if any, for a first batch of one input.
    fn refusal(&self, key: &Key, cheat: impl FnOnce(&mut [Tree], &mut plain::Receiver)) -> Option<Code> {
        let salt = self.salt("client's trees", 0);
        let mut trees = plain_trees(&salt);
        let (masked, choices) = if self.mode == Mode::AmTrustedClient { (N / 8, 32) } else { (0, 16) };
        let setup = trees::message(&salt, &trees, &self.pads);
        let mut batch = plain::Receiver::new(&self.salt("batch", 0), &trees, &setup, &vec![0x6c; choices]);
        cheat(&mut trees, &mut batch);
        batch.setup = trees::message(&salt, &trees, &self.pads);
        let body = [batch.setup.clone(), vec![0; masked], batch.send().0].concat();
        self.send(key, 0, 1, &body).err().map(|error| error.code)
    }
}

#[test]
fn the_server_catches_an_inconsistent_client_in_every_mode() {
    const CAUGHT: Option<Code> = Some(Code::InconsistentPeer);
    for mode in Mode::ALL {
        let (_, key) = keys(mode);
        let client = Client::open(mode, &key);
        assert_eq!(client.refusal(&key, |_, _| {}), None);
        assert_eq!(client.refusal(&key, |trees, _| trees[3].tag_sum[0] ^= 1), CAUGHT);
        assert_eq!(client.refusal(&key, |trees, _| trees[3].level_sums[1] = [0; 2]), CAUGHT);

        // The test rewinds the server for each guess. A real session ends at the first wrong one.
        let passing = |cheat: fn(&mut [Tree], &mut plain::Receiver, usize)| -> Vec<usize> {
            let refusal = |guess| client.refusal(&key, |trees, batch| cheat(trees, batch, guess));
            (0..LEAVES).filter(|&guess| refusal(guess) != CAUGHT).collect()
        };
        let right_guesses = passing(|_, batch, guess| cheating::split_choice(batch, 7, 9, guess));
        assert_eq!(right_guesses.len(), 1);
        assert_eq!(passing(|trees, _, guess| cheating::false_tag(&mut trees[7], guess)), right_guesses);

        // Where a tree's bits of Δ are zero, its correction is never read.
        let late = client.refusal(&key, |_, batch| cheating::correct_after_the_key(batch, 7, 9));
        assert_eq!(late == CAUGHT, right_guesses != [0]);
    }
}

#[test]
fn an_unreduced_coefficient_is_refused_in_a_query_and_in_an_opening() {
    let (_, key) = keys(Mode::Am);
    let spoil = |mut request: Vec<u8>| {
        request[wire::REQUEST_HEAD_BYTES..][..2].copy_from_slice(&3329_u16.to_le_bytes());
        request
    };
    let (_, query) = with_inputs(&[vec![]], |list| oprf::create_query(key.mode, list, RANDOMNESS)).unwrap();
    assert_eq!(oprf::respond(&key, &spoil(query), RANDOMNESS).unwrap_err().code, Code::Malformed);
    let accepted = ServerSession::accept(&key, &spoil(oprf::open(key.mode, RANDOMNESS).1), 1, RANDOMNESS);
    assert_eq!(accepted.err().map(|error| error.code), Some(Code::Malformed));
}

/// With the server's Δ, the test sees both pads, and so the offset in each input's correction.
#[test]
fn every_garbling_of_aes_has_its_own_offset_even_with_stuck_randomness() {
    let (_, key) = keys(Mode::Aes);
    let client = Client::open(Mode::Aes, &key);
    let [_, _, _, sender] = fields::split(&client.server);
    let [delta] = fields::split(sender);
    let delta = u128::from_le_bytes(delta.try_into().unwrap());
    let (salt, batch) = (client.salt("client's trees", 0), client.salt("batch", 0));
    let (trees, mut offsets) = (plain_trees(&salt), Vec::new());
    let setup = trees::message(&salt, &trees, &client.pads);
    for choices in [[0; 32], [1; 32]] {
        let (message, _) = plain::Receiver::new(&batch, &trees, &setup, &choices).send();
        let pads = plain::sender_pads(&batch, &trees, &setup, delta, &message, Flaw::None).unwrap();
        let body = [setup.clone(), message].concat();
        let (_, response) = client.send(&key, 0, 2, &body).unwrap();
        let answers = &response[wire::RESPONSE_HEAD_BYTES..];
        for (answer, pads) in answers.chunks(answers.len() / 2).zip(pads.chunks(256)) {
            let offset =
                |i: usize| u128::from_le_bytes(answer.as_chunks().0[i]) ^ pads[2 * i] ^ pads[2 * i + 1];
            assert!((0..128).all(|i| offset(i) == offset(0)));
            offsets.push(offset(0));
        }
    }
    assert!(all_differ(&offsets));
}

/// This is the reason for the mode's name.
#[test]
fn a_deviating_client_takes_the_whole_key_of_am_trusted_client() {
    let mode = Mode::AmTrustedClient;
    let (plain, key) = keys(mode);
    let mut client = Client::open(mode, &key);
    let (mut body, mut values) = (Vec::new(), Vec::new());
    let salt = client.salt("client's trees", 0);
    let receiver = Receiver::new(&salt, &vectors(&client.pads[..256]), &mut coins(), &mut body);

    let units: Vec<Vec<u8>> = (0..N).map(key_recovery::unit_input).collect();
    for (number, inputs) in (0..).zip(units.chunks(key.mode.max_batch)) {
        let (masked, choices) =
            key_recovery::mask(&client.salt("key bits", number), &client.pads[256..], inputs);
        body.extend(masked);
        let pads = integers(&receiver.extend(&client.salt("batch", number), &choices, &mut body));
        let (server, response) = client.send(&key, number, inputs.len(), &std::mem::take(&mut body)).unwrap();
        client.server = server.save();
        values.extend(key_recovery::values(&choices, &pads, &response[wire::RESPONSE_HEAD_BYTES..]));
    }

    let stolen = key_recovery::key_bits(&values);
    assert_eq!(stolen, plain.bits());
    let fresh = b"an input that was never asked".to_vec();
    assert_eq!(mode.output(&stolen, CONTEXT, &fresh), *with_inputs(&[fresh], |list| key.evaluate(list)));
}
