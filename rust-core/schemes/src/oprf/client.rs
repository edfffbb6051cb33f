//! The client's side of a session.
//!
//! The client starts 128 base transfers, and the server extends them towards itself: to 128 more that seed an
//! extension the other way, and in `am-trusted-client` to one for each key bit. Batches then use that second extension.

use pqveil_primitives::codec::{bits, fields};
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::V128;

use super::messages::{NONCE_BYTES, Request, check_count, read_response, request_digest, session_salt};
use super::query::{Pads, client_coins, waiting};
use super::server::{acceptance_bytes, opening_choice_bytes};
use super::{Inputs, Mode, Protocol, SEED_BYTES, trusted};
use crate::blocks::format::{Kind, Scheme};
use crate::blocks::ot::BASE_TRANSFERS;
use crate::blocks::ot::base::{self, Run};
use crate::blocks::ot::extension::{self, DELTA_BYTES, Receiver, Sender};
use crate::{Code, Error, Result};

/// The state of a client that waits to be accepted, and its request.
pub fn open(mode: &Mode, randomness: &[u8; SEED_BYTES]) -> (Secret<u8>, Vec<u8>) {
    let header = mode.header(Kind::OprfOpening);
    let mut coins = client_coins(randomness, &header);
    let (nonce, seed, delta) =
        (coins.bytes(NONCE_BYTES), coins.secret(SEED_BYTES), coins.secret(DELTA_BYTES));
    let mut request = Request::begin(mode, Kind::OprfOpening, &nonce, 0, 0);
    base::request(Run { nonce: &nonce, number: 0 }, &seed, &extension::base_choices(&delta), &mut request);
    (fields::join(&[&header, &request_digest(&request), &nonce, &seed, &delta]), request)
}

/// Takes the server's acceptance. After [`Code::InconsistentPeer`], `state` must never be used again.
pub fn connect(state: &[u8], response: &[u8], randomness: &[u8; SEED_BYTES]) -> Result<ClientSession> {
    let [header, digest, nonce, seed, delta] = fields::split(state);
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
    let pads = Sender::new(&session_salt(&id, "server's trees", 0), delta, &base_pads, trees)
        .and_then(|sender| {
            sender.extend(&session_salt(&id, "opening", 0), opening_choice_bytes(mode), extended)
        })
        .ok_or_else(|| inconsistent(kind))?;

    let (reverse_pads, key_pads) = pads.split_at(2 * BASE_TRANSFERS);
    let mut setup = Vec::new();
    let mut coins = client_coins(randomness, V128::as_bytes(reverse_pads));
    let receiver =
        Receiver::new(&session_salt(&id, "client's trees", 0), reverse_pads, &mut coins, &mut setup);
    Ok(ClientSession { mode, id, max_batch, number: 0, setup, receiver, key_pads: Secret::copy_of(key_pads) })
}

pub(super) fn inconsistent(kind: Kind) -> Error {
    let problem = "fails the consistency check: it was altered, or its sender cheats. The session has ended; open another.";
    kind.error(Code::InconsistentPeer, problem)
}

/// A connected session. Using one state twice reveals the difference of two batches' inputs.
pub struct ClientSession {
    mode: &'static Mode,
    /// The same on both sides.
    pub id: Vec<u8>,
    /// The most inputs that the server takes in a batch.
    pub max_batch: usize,
    /// The number that the next batch will carry.
    number: u32,
    /// What the first batch carries to set the extension up.
    setup: Vec<u8>,
    receiver: Receiver,
    key_pads: Secret<V128>,
}

impl ClientSession {
    /// The state between two calls. It never leaves the library.
    pub fn save(&self) -> Secret<u8> {
        fields::join(&[
            &self.mode.header(Kind::OprfBatch),
            &self.id,
            &self.max_batch.to_le_bytes(),
            &self.number.to_le_bytes(),
            &self.setup,
            V128::as_bytes(&self.receiver.seeds),
            &self.receiver.setup_digest,
            V128::as_bytes(&self.key_pads),
        ])
    }

    /// Reads what [`Self::save`] gave.
    pub fn resume(state: &[u8]) -> Result<Self> {
        let [header, id, max_batch, number, setup, seeds, setup_digest, key_pads] = fields::split(state);
        Ok(Self {
            mode: Mode::read_header(Kind::OprfBatch, header)?.0,
            id: id.to_vec(),
            max_batch: bits::word(max_batch, 0) as usize,
            number: bits::word(number, 0) as u32,
            setup: setup.to_vec(),
            receiver: Receiver { seeds: V128::load_all(seeds), setup_digest: setup_digest.to_vec() },
            key_pads: V128::load_all(key_pads),
        })
    }

    /// Starts the next batch. It gives the state for [`super::finalize`], and the request.
    pub fn query(&mut self, inputs: Inputs) -> Result<(Secret<u8>, Vec<u8>)> {
        let (mode, number) = (self.mode, self.number);
        check_count(mode, Kind::OprfBatch, inputs.count(), self.max_batch)?;
        self.number = number
            .checked_add(1)
            .ok_or_else(|| Kind::OprfBatch.error(Code::TooLarge, "is past the session's last."))?;

        let mut request = Request::begin(mode, Kind::OprfBatch, &self.id, number, inputs.count());
        request.append(&mut self.setup);
        let mut choices = inputs.hashed(mode);
        if mode.protocol == Protocol::Trusted {
            choices = trusted::mask(
                &session_salt(&self.id, "key bits", number),
                &self.key_pads,
                &choices,
                &mut request,
            );
        }
        let pads = self.receiver.extend(&session_salt(&self.id, "batch", number), &choices, &mut request);
        Ok((waiting(mode, &request, inputs, &choices, Pads::Extended(&pads)), request))
    }
}
