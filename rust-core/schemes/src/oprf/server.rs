//! The server's side of a session, in the modes whose batches have one round trip.

use pqveil_primitives::codec::{bits, fields};
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::V128;

use super::messages::{NONCE_BYTES, Request, begin_response, inconsistent, request_digest, session_salt};
use super::opening::{self, Accepted};
use super::{Key, Protocol, SEED_BYTES, answer, trusted};
use crate::Result;
use crate::blocks::format::Kind;
use crate::blocks::ot::extension::Sender;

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
        // In `am-trusted-client` the server receives a transfer for each key bit.
        let key_bits = &key.bits[..key.mode.extra_transfers() / 8];
        let Accepted { id, max_batch, sender, extra_pads: key_pads, response, .. } =
            opening::accept(key, bytes, max_batch, randomness, &mut |_| Secret::copy_of(key_bits))?;
        Ok((Self { id, max_batch, number: 0, sender, key_pads }, response))
    }

    /// The state between two calls. It never leaves the library.
    pub fn save(&self) -> Secret<u8> {
        fields::join(&[
            &self.id,
            &self.max_batch.to_le_bytes(),
            &self.number.to_le_bytes(),
            &self.sender.save(),
            V128::as_bytes(&self.key_pads),
        ])
    }

    /// Reads what [`Self::save`] gave.
    pub fn resume(state: &[u8]) -> Self {
        let [id, max_batch, number, sender, key_pads] = fields::split(state);
        Self {
            id: id.to_vec(),
            max_batch: bits::word(max_batch, 0) as usize,
            number: bits::word(number, 0),
            sender: Sender::resume(sender),
            key_pads: V128::load_all(key_pads),
        }
    }

    /// Answers the next batch, under the key that accepted the session.
    ///
    /// After [`crate::Code::InconsistentPeer`] no copy of the state may be used again. Other errors change nothing.
    pub fn respond(
        mut self,
        key: &Key,
        bytes: &[u8],
        randomness: &[u8; SEED_BYTES],
    ) -> Result<(Self, Vec<u8>)> {
        let (mode, kind) = (key.mode, Kind::OprfBatch);
        let Request { number, count, mut body, .. } =
            Request::read_next(mode, bytes, &self.id, self.number, self.max_batch)?;
        if number == 0 {
            self.sender = opening::grow_trees(&self.id, &self.sender, &mut body)?;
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
