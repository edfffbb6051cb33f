//! The server's side of a session. [`super::client`] describes the opening.

use pqveil_primitives::codec::{bits, fields};
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::V128;

use super::client::inconsistent;
use super::messages::{NONCE_BYTES, Request, begin_response, check_count, request_digest, session_salt};
use super::{Key, Mode, Protocol, SEED_BYTES, answer, trusted};
use crate::blocks::format::Kind;
use crate::blocks::ot::BASE_TRANSFERS;
use crate::blocks::ot::base::{self, Run};
use crate::blocks::ot::extension::{self, DELTA_BYTES, Receiver, Sender};
use crate::{Code, Result};

/// The server's choices when a session opens.
pub(super) fn opening_choice_bytes(mode: &Mode) -> usize {
    (BASE_TRANSFERS + mode.key_transfers()) / 8
}

pub(super) fn acceptance_bytes(mode: &Mode) -> usize {
    size_of::<u32>()
        + base::RESPONSE_BYTES
        + extension::SETUP_BYTES
        + extension::message_bytes(opening_choice_bytes(mode))
}

/// An accepted session.
pub struct ServerSession {
    /// The same on both sides. It depends on the server's randomness, so a replayed opening is another session.
    pub id: Vec<u8>,
    max_batch: usize,
    /// The number that the next batch must carry.
    number: u64,
    /// Until the first batch, its seeds are still the pads that they will grow from.
    sender: Sender,
    key_pads: Secret<V128>,
}

impl ServerSession {
    /// Answers an opening. Batches may have `max_batch` inputs, at least 1, or the mode's limit if that is lower.
    pub fn accept(
        key: &Key,
        bytes: &[u8],
        max_batch: usize,
        randomness: &[u8; SEED_BYTES],
    ) -> Result<(Self, Vec<u8>)> {
        let (mode, max_batch) = (key.mode, max_batch.min(key.mode.max_batch));
        let request = Request::read(mode, Kind::OprfOpening, bytes)?;
        let digest = request_digest(bytes);
        let mut coins = key.coins(&digest, randomness);
        let nonce = coins.bytes(NONCE_BYTES);
        let (mut response, id) =
            begin_response(mode, Kind::OprfAcceptance, &digest, &nonce, acceptance_bytes(mode));
        response.extend((max_batch as u32).to_le_bytes());

        let run = Run { nonce: request.name, number: 0 };
        let base_pads = base::respond(run, request.body, &digest, &mut coins, &mut response);
        let receiver =
            Receiver::new(&session_salt(&id, "server's trees", 0), &base_pads, &mut coins, &mut response);
        let delta = coins.secret(DELTA_BYTES);
        let choices =
            Secret::concat(&[&extension::base_choices(&delta), &key.bits[..mode.key_transfers() / 8]]);
        let pads = receiver.extend(&session_salt(&id, "opening", 0), &choices, &mut response);

        let (reverse_pads, key_pads) = pads.split_at(BASE_TRANSFERS);
        let sender = Sender { delta, seeds: Secret::copy_of(reverse_pads), setup_digest: Vec::new() };
        Ok((Self { id, max_batch, number: 0, sender, key_pads: Secret::copy_of(key_pads) }, response))
    }

    /// The state between two calls. It never leaves the library.
    pub fn save(&self) -> Secret<u8> {
        fields::join(&[
            &self.id,
            &self.max_batch.to_le_bytes(),
            &self.number.to_le_bytes(),
            &self.sender.delta,
            V128::as_bytes(&self.sender.seeds),
            &self.sender.setup_digest,
            V128::as_bytes(&self.key_pads),
        ])
    }

    /// Reads what [`Self::save`] gave.
    pub fn resume(state: &[u8]) -> Self {
        let [id, max_batch, number, delta, seeds, setup_digest, key_pads] = fields::split(state);
        Self {
            id: id.to_vec(),
            max_batch: bits::word(max_batch, 0) as usize,
            number: bits::word(number, 0),
            sender: Sender {
                delta: Secret::copy_of(delta),
                seeds: V128::load_all(seeds),
                setup_digest: setup_digest.to_vec(),
            },
            key_pads: V128::load_all(key_pads),
        }
    }

    /// Answers the next batch, under the key that accepted the session.
    ///
    /// After [`Code::InconsistentPeer`] no copy of the state may be used again. Other errors change nothing.
    pub fn respond(
        mut self,
        key: &Key,
        bytes: &[u8],
        randomness: &[u8; SEED_BYTES],
    ) -> Result<(Self, Vec<u8>)> {
        let (mode, kind) = (key.mode, Kind::OprfBatch);
        let Request { name, number, count, mut body } = Request::read(mode, kind, bytes)?;
        if name != self.id {
            return Err(kind.error(Code::WrongSession, "belongs to another session. Send it to that one."));
        }
        if u64::from(number) != self.number {
            let problem =
                format!("is number {number}, but {} is next. Send each batch once, in order.", self.number);
            return Err(kind.error(Code::OutOfOrder, &problem));
        }
        check_count(mode, kind, count, self.max_batch)?;

        if number == 0 {
            let trees = body.split_off(..extension::SETUP_BYTES).expect("a checked length");
            let salt = session_salt(&self.id, "client's trees", 0);
            self.sender = Sender::new(&salt, &self.sender.delta, &self.sender.seeds, trees)
                .ok_or_else(|| inconsistent(kind))?;
        }
        let (masked, extended) = body.split_at(count * mode.masked_bytes);
        let batch = session_salt(&self.id, "batch", number);
        let pads = self
            .sender
            .extend(&batch, count * mode.choice_bytes, extended)
            .ok_or_else(|| inconsistent(kind))?;
        self.number += 1;

        let digest = request_digest(bytes);
        let mut coins = key.coins(&digest, randomness);
        let nonce = coins.bytes(NONCE_BYTES);
        let (mut response, run) =
            begin_response(mode, Kind::OprfBatchResponse, &digest, &nonce, count * mode.answer_bytes);
        if mode.protocol == Protocol::Trusted {
            let salt = session_salt(&self.id, "key bits", number);
            trusted::answer(&key.bits, &salt, &self.key_pads, masked, &pads, &mut response);
        } else {
            answer::garble(key, &run, &pads, &mut coins, &mut response);
        }
        Ok((self, response))
    }
}
