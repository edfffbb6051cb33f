//! The client's side of a session, in the modes whose batches have one round trip.

use pqveil_primitives::codec::{bits, fields};
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::V128;

use super::messages::{Request, check_count, session_salt};
use super::opening::{self, Connected};
use super::query::{Pads, waiting};
use super::silent::{self, Transfers};
use super::{Inputs, Mode, Protocol, SEED_BYTES, trusted};
use crate::blocks::format::{Kind, Scheme};
use crate::blocks::ot::extension::Receiver;
use crate::blocks::ot::silent::Sender;
use crate::{Code, Result};

/// The state of a client that waits to be accepted, and its request.
pub fn open(mode: &Mode, randomness: &[u8; SEED_BYTES]) -> (Secret<u8>, Vec<u8>) {
    opening::request(mode, &[], randomness)
}

/// Takes the server's acceptance. After [`Code::InconsistentPeer`], `state` must never be used again.
pub fn connect(state: &[u8], response: &[u8], randomness: &[u8; SEED_BYTES]) -> Result<ClientSession> {
    let Connected { mode, id, max_batch, sender, receiver, setup, extra_pads: key_pads, .. } =
        opening::connect(state, response, randomness)?;
    let kept = silent::kept(mode, sender.save());
    Ok(ClientSession { mode, id, max_batch, number: 0, setup, receiver, key_pads, kept })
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
    /// What silent transfers start from, until they have.
    kept: Secret<u8>,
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
            &self.receiver.save(),
            V128::as_bytes(&self.key_pads),
            &self.kept,
        ])
    }

    /// Reads what [`Self::save`] gave.
    pub fn resume(state: &[u8]) -> Result<Self> {
        let [header, id, max_batch, number, setup, receiver, key_pads, kept] = fields::split(state);
        Ok(Self {
            mode: Mode::read_header(Kind::OprfBatch, header)?.0,
            id: id.to_vec(),
            max_batch: bits::word(max_batch, 0) as usize,
            number: bits::word(number, 0) as u32,
            setup: setup.to_vec(),
            receiver: Receiver::resume(receiver),
            key_pads: V128::load_all(key_pads),
            kept: Secret::copy_of(kept),
        })
    }

    /// Starts the next batch. It gives the state for [`super::finalize`], and the request.
    pub fn query(&mut self, inputs: Inputs) -> Result<(Secret<u8>, Vec<u8>)> {
        self.query_over(Transfers::Extended, inputs)
    }

    /// Takes the set-up of silent transfers from a `response` that [`super::finalize`] has accepted, if it has one and
    /// none came before. After an error, no copy of the state may be used again.
    pub fn switch(&mut self, response: &[u8]) -> Result<Option<Sender>> {
        let setup = silent::split_setup(response).1.filter(|_| !self.kept.is_empty());
        setup.map(|setup| silent::start_sender(&self.id, &mut self.kept, setup)).transpose()
    }

    /// [`Self::query`], with a choice of `transfers`.
    pub fn query_over(&mut self, transfers: Transfers, inputs: Inputs) -> Result<(Secret<u8>, Vec<u8>)> {
        let (mode, number) = (self.mode, self.number);
        check_count(mode, Kind::OprfBatch, inputs.count(), self.max_batch)?;
        self.number = number
            .checked_add(1)
            .ok_or_else(|| Kind::OprfBatch.error(Code::TooLarge, "is past the session's last."))?;

        let mut request = match transfers {
            Transfers::Silent(_) => Request::begin_silent(mode, &self.id, number, inputs.count()),
            _ => Request::begin(mode, Kind::OprfBatch, &self.id, number, inputs.count()),
        };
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
        if let Transfers::Silent(sender) = transfers {
            let shares = silent::offer(sender, &choices, &mut request);
            return Ok((
                waiting(mode, &request, inputs, &choices, Pads::Silent { shares: &shares }),
                request,
            ));
        }
        let invites = matches!(transfers, Transfers::Inviting) && !self.kept.is_empty();
        let pads = self.receiver.extend_marked(
            &session_salt(&self.id, "batch", number),
            &choices,
            invites,
            &mut request,
        );
        Ok((waiting(mode, &request, inputs, &choices, Pads::Extended { pads: &pads, invites }), request))
    }
}
