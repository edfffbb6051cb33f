//! How a session opens, in every mode.
//!
//! The client starts 128 base transfers, and the server extends them towards itself: to 128 more that seed an extension
//! the other way, and to the *extra* transfers that its mode needs.

use pqveil_primitives::codec::{bits, fields};
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::V128;
use pqveil_primitives::symmetric::Sponge;

use super::messages::{
    NONCE_BYTES, Request, begin_response, inconsistent, read_response, request_digest, session_salt,
};
use super::query::client_coins;
use super::{Key, Mode, SEED_BYTES};
use crate::Result;
use crate::blocks::format::{Kind, Scheme};
use crate::blocks::ot::BASE_TRANSFERS;
use crate::blocks::ot::base::{self, Run};
use crate::blocks::ot::extension::{self, DELTA_BYTES, Receiver, Sender};

/// The server's choices.
fn choice_bytes(mode: &Mode) -> usize {
    (BASE_TRANSFERS + mode.extra_transfers()) / 8
}

fn acceptance_bytes(mode: &Mode) -> usize {
    size_of::<u32>()
        + base::RESPONSE_BYTES
        + extension::SETUP_BYTES
        + extension::message_bytes(choice_bytes(mode))
}

/// The state of a client that waits to be accepted, and its request. Only `gold` has a `public_key` to name.
pub fn request(mode: &Mode, public_key: &[u8], randomness: &[u8; SEED_BYTES]) -> (Secret<u8>, Vec<u8>) {
    let header = mode.header(Kind::OprfOpening);
    let mut coins = client_coins(randomness, &header);
    let (nonce, seed, delta) =
        (coins.bytes(NONCE_BYTES), coins.secret(SEED_BYTES), coins.secret(DELTA_BYTES));
    let mut request = Request::begin(mode, Kind::OprfOpening, &nonce, 0, 0);
    request.extend(public_key);
    base::request(Run { nonce: &nonce, number: 0 }, &seed, &extension::base_choices(&delta), &mut request);
    (fields::join(&[&header, &request_digest(&request), &nonce, &seed, &delta, public_key]), request)
}

/// What the server has once it has answered.
pub struct Accepted {
    pub id: Vec<u8>,
    pub max_batch: usize,
    /// The extension towards the server.
    pub receiver: Receiver,
    /// The one towards the client. Until [`grow_trees`], its seeds are still the pads that they will grow from.
    pub sender: Sender,
    pub extra_pads: Secret<V128>,
    pub response: Vec<u8>,
}

/// Answers an opening. `extra_choices` may draw on the server's coins.
pub fn accept(
    key: &Key,
    bytes: &[u8],
    max_batch: usize,
    randomness: &[u8; SEED_BYTES],
    extra_choices: &mut dyn FnMut(&mut Sponge) -> Secret<u8>,
) -> Result<Accepted> {
    let (mode, max_batch) = (key.mode, max_batch.min(key.mode.max_batch));
    let request = Request::read(mode, Kind::OprfOpening, bytes)?;
    let digest = request_digest(bytes);
    let mut coins = key.coins(&digest, randomness);
    let nonce = coins.bytes(NONCE_BYTES);
    let (mut response, id) =
        begin_response(mode, Kind::OprfAcceptance, &digest, &nonce, acceptance_bytes(mode));
    response.extend((max_batch as u32).to_le_bytes());

    let (run, offers) = (Run { nonce: request.name, number: 0 }, &request.body[mode.public_key_bytes()..]);
    let base_pads = base::respond(run, offers, &digest, &mut coins, &mut response);
    let receiver =
        Receiver::new(&session_salt(&id, "server's trees", 0), &base_pads, &mut coins, &mut response);
    let delta = coins.secret(DELTA_BYTES);
    let choices = Secret::concat(&[&extension::base_choices(&delta), &extra_choices(&mut coins)]);
    let pads = receiver.extend(&session_salt(&id, "opening", 0), &choices, &mut response);

    let (reverse_pads, extra_pads) = pads.split_at(BASE_TRANSFERS);
    let sender = Sender { delta, seeds: Secret::copy_of(reverse_pads), setup_digest: Vec::new() };
    Ok(Accepted { id, max_batch, receiver, sender, extra_pads: Secret::copy_of(extra_pads), response })
}

/// Takes the client's trees from the start of its first batch's `body`, and completes the server's `sender`.
pub fn grow_trees(id: &[u8], sender: &Sender, body: &mut &[u8]) -> Result<Sender> {
    let trees = body.split_off(..extension::SETUP_BYTES).expect("a checked length");
    Sender::new(&session_salt(id, "client's trees", 0), &sender.delta, &sender.seeds, trees)
        .ok_or_else(|| inconsistent(Kind::OprfBatch))
}

/// What the client has once it has been accepted.
pub struct Connected {
    pub mode: &'static Mode,
    pub public_key: Vec<u8>,
    pub id: Vec<u8>,
    pub max_batch: usize,
    /// The extension towards the server.
    pub sender: Sender,
    /// The one towards the client, and what the first batch carries to set it up.
    pub receiver: Receiver,
    pub setup: Vec<u8>,
    pub extra_pads: Secret<V128>,
}

/// Takes the server's acceptance.
pub fn connect(state: &[u8], response: &[u8], randomness: &[u8; SEED_BYTES]) -> Result<Connected> {
    let [header, digest, nonce, seed, delta, public_key] = fields::split(state);
    let (mode, _) = Mode::read_header(Kind::OprfOpening, header)?;
    let kind = Kind::OprfAcceptance;
    let (body, id) = read_response(mode, kind, digest, response, acceptance_bytes(mode))?;
    let (limit, rest) = body.split_at(size_of::<u32>());
    let (ciphertexts, rest) = rest.split_at(base::RESPONSE_BYTES);
    let (trees, extended) = rest.split_at(extension::SETUP_BYTES);
    let max_batch = bits::word(limit, 0) as usize;
    if !(1..=mode.max_batch).contains(&max_batch) {
        return Err(kind.damaged());
    }

    let base_pads =
        base::receive(Run { nonce, number: 0 }, seed, &extension::base_choices(delta), digest, ciphertexts);
    let sender = Sender::new(&session_salt(&id, "server's trees", 0), delta, &base_pads, trees)
        .ok_or_else(|| inconsistent(kind))?;
    let pads = sender
        .extend(&session_salt(&id, "opening", 0), choice_bytes(mode), extended)
        .ok_or_else(|| inconsistent(kind))?;

    let (reverse_pads, extra_pads) = pads.split_at(2 * BASE_TRANSFERS);
    let mut setup = Vec::new();
    let mut coins = client_coins(randomness, V128::as_bytes(reverse_pads));
    let receiver =
        Receiver::new(&session_salt(&id, "client's trees", 0), reverse_pads, &mut coins, &mut setup);
    let (public_key, extra_pads) = (public_key.to_vec(), Secret::copy_of(extra_pads));
    Ok(Connected { mode, public_key, id, max_batch, sender, receiver, setup, extra_pads })
}
