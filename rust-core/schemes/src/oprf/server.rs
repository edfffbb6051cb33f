//! The server's side of a session, in the modes whose batches have one round trip.

use pqveil_primitives::codec::{bits, fields};
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::V128;

use super::messages::{NONCE_BYTES, Request, begin_response, inconsistent, request_digest, session_salt};
use super::opening::{self, Accepted};
use super::{Key, Protocol, SEED_BYTES, answer, silent, trusted};
use crate::blocks::format::Kind;
use crate::blocks::ot::extension::{self, Sender};
use crate::blocks::ot::silent::Receiver;
use crate::{Code, Result};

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
    /// What silent transfers start from, until they have.
    kept: Secret<u8>,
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
        let Accepted { id, max_batch, receiver, sender, extra_pads: key_pads, response, .. } =
            opening::accept(key, bytes, max_batch, randomness, &mut |_| Secret::copy_of(key_bits))?;
        let kept = silent::kept(key.mode, receiver.save());
        Ok((Self { id, max_batch, number: 0, sender, key_pads, kept }, response))
    }

    /// The state between two calls. It never leaves the library.
    pub fn save(&self) -> Secret<u8> {
        fields::join(&[
            &self.id,
            &self.max_batch.to_le_bytes(),
            &self.number.to_le_bytes(),
            &self.sender.save(),
            V128::as_bytes(&self.key_pads),
            &self.kept,
        ])
    }

    /// Reads what [`Self::save`] gave.
    pub fn resume(state: &[u8]) -> Self {
        let [id, max_batch, number, sender, key_pads, kept] = fields::split(state);
        Self {
            id: id.to_vec(),
            max_batch: bits::word(max_batch, 0) as usize,
            number: bits::word(number, 0),
            sender: Sender::resume(sender),
            key_pads: V128::load_all(key_pads),
            kept: Secret::copy_of(kept),
        }
    }

    /// Answers the next batch, under the key that accepted the session.
    ///
    /// After [`Code::InconsistentPeer`] no copy of the state may be used again. Other errors change nothing.
    pub fn respond(self, key: &Key, bytes: &[u8], randomness: &[u8; SEED_BYTES]) -> Result<(Self, Vec<u8>)> {
        self.respond_over(&mut None, false, key, bytes, randomness)
    }

    /// [`Self::respond`], with the session's silent `transfers`. It starts them when invited, if the server `has_room`.
    pub fn respond_over(
        mut self,
        transfers: &mut Option<Receiver>,
        has_room: bool,
        key: &Key,
        bytes: &[u8],
        randomness: &[u8; SEED_BYTES],
    ) -> Result<(Self, Vec<u8>)> {
        let (mode, kind) = (key.mode, Kind::OprfBatch);
        let Request { number, count, is_silent, mut body, .. } =
            Request::read_next(mode, bytes, &self.id, self.number, self.max_batch)?;
        if number == 0 && !is_silent {
            self.sender = opening::grow_trees(&self.id, &self.sender, &mut body)?;
        }
        let (masked, rest) = body.split_at(count * mode.masked_bytes);
        let shares = || {
            trusted::unmask(&key.bits, &session_salt(&self.id, "key bits", number), &self.key_pads, masked)
        };
        self.number += 1;

        let digest = request_digest(bytes);
        let mut coins = key.coins(&digest, randomness);
        let nonce = coins.bytes(NONCE_BYTES);
        let (mut response, run) =
            begin_response(mode, Kind::OprfBatchResponse, &digest, &nonce, count * mode.answer_bytes);
        if is_silent {
            let Some(receiver) = transfers else {
                return Err(if self.kept.is_empty() {
                    kind.error(Code::Internal, "needs state that was lost when the WebAssembly module restarted. Open a new session.")
                } else {
                    kind.damaged()
                });
            };
            silent::answer(receiver, &shares(), rest, &mut response)?;
            return Ok((self, response));
        }

        let (batch, choice_bytes) = (session_salt(&self.id, "batch", number), count * mode.choice_bytes);
        let pads = self.sender.extend(&batch, choice_bytes, rest).ok_or_else(|| inconsistent(kind))?;
        if mode.protocol == Protocol::Trusted {
            trusted::answer(&shares(), &pads, &mut response);
        } else {
            answer::garble(key, &run, &pads, &mut coins, &mut response);
        }
        if has_room && !self.kept.is_empty() && extension::is_marked(choice_bytes, rest) {
            *transfers = Some(silent::start_receiver(&self.id, &mut self.kept, &mut coins, &mut response));
        }
        Ok((self, response))
    }
}
