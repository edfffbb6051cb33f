//! The client's side of a session. Whether a step fails never depends on the inputs.
//!
//! **A state must be used once.** Two messages 5 from one preparation let the server search for both inputs.

use core::mem::replace;

use pqveil_primitives::codec::{bits, fields};
use pqveil_primitives::fields::Fp384;
use pqveil_primitives::secret::{Secret, equal};
use pqveil_primitives::simd::V128;

use super::messages::{Batch, STEPS, Step, history, put};
use super::preparation::{Preparation, are_nonzero};
use super::prf::{self, POINTS};
use super::relation::{self, DEGREE, Rows};
use super::vole::{self, A, B};
use crate::blocks::format::{Kind, Scheme};
use crate::blocks::ot::extension::{Receiver, Sender};
use crate::oprf::messages::{Request, check_count, inconsistent, request_digest};
use crate::oprf::opening::{self, Connected};
use crate::oprf::query::client_coins;
use crate::oprf::{GOLD, Inputs, SEED_BYTES};
use crate::{Code, Error, Result};

/// The state of a client that waits to be accepted, and its request.
pub fn open(public_key: &[u8], randomness: &[u8; SEED_BYTES]) -> Result<(Secret<u8>, Vec<u8>)> {
    Ok(opening::request(&GOLD, prf::read_public_key(public_key)?, randomness))
}

/// Takes the server's acceptance. After [`Code::InconsistentPeer`], `state` must never be used again.
pub fn connect(state: &[u8], response: &[u8], randomness: &[u8; SEED_BYTES]) -> Result<ClientSession> {
    let Connected { public_key, id, max_batch, sender, receiver, setup, extra_pads: pads, .. } =
        opening::connect(state, response, randomness)?;
    let progress = Preparation::none();
    Ok(ClientSession { id, public_key, max_batch, number: 0, setup, sender, receiver, pads, progress })
}

/// A connected session.
pub struct ClientSession {
    /// The same on both sides.
    pub id: Vec<u8>,
    public_key: Vec<u8>,
    /// The most inputs that the server takes in a batch.
    pub max_batch: usize,
    /// The number that the next request will carry.
    number: u32,
    /// What the first request carries to set the extension up.
    setup: Vec<u8>,
    sender: Sender,
    receiver: Receiver,
    /// Both pads of each transfer for the next batch's [`A`].
    pads: Secret<V128>,
    progress: Preparation,
}

fn out_of_order(message: &str) -> Error {
    Error::new(Code::OutOfOrder, message)
}

impl ClientSession {
    /// The state between two calls. It never leaves the library.
    pub fn save(&self) -> Secret<u8> {
        fields::join(&[
            &GOLD.header(Kind::OprfBatch),
            &self.id,
            &self.public_key,
            &self.max_batch.to_le_bytes(),
            &self.number.to_le_bytes(),
            &self.setup,
            &self.sender.save(),
            &self.receiver.save(),
            V128::as_bytes(&self.pads),
            &self.progress.save(),
        ])
    }

    /// Reads what [`Self::save`] gave.
    pub fn resume(state: &[u8]) -> Self {
        let [_, id, public_key, max_batch, number, setup, sender, receiver, pads, progress] =
            fields::split(state);
        Self {
            id: id.to_vec(),
            public_key: public_key.to_vec(),
            max_batch: bits::word(max_batch, 0) as usize,
            number: bits::word(number, 0) as u32,
            setup: setup.to_vec(),
            sender: Sender::resume(sender),
            receiver: Receiver::resume(receiver),
            pads: V128::load_all(pads),
            progress: Preparation::resume(progress),
        }
    }

    fn begin_request(&mut self, count: usize) -> Vec<u8> {
        self.number += 1;
        Request::begin(&GOLD, Kind::OprfBatch, &self.id, self.number - 1, count)
    }

    /// Message 1, for a batch of `count` inputs. The caller must have finalized the batch before.
    pub fn prepare(&mut self, count: usize, randomness: &[u8; SEED_BYTES]) -> Result<Vec<u8>> {
        let number = self.number;
        if Step::of(number) != Step::Commit {
            return Err(out_of_order(
                "A batch is being prepared already. Finish it with advance(), query() and finalize().",
            ));
        }
        check_count(&GOLD, Kind::OprfBatch, count, self.max_batch)?;
        if number.checked_add(STEPS).is_none() {
            return Err(Kind::OprfBatch.error(Code::TooLarge, "is past the session's last."));
        }

        let mut request = self.begin_request(count);
        request.append(&mut self.setup);
        let batch = Batch { session: &self.id, public_key: &self.public_key, number };
        let mut coins = client_coins(randomness, &[&self.id[..], &number.to_le_bytes()].concat());
        let delta = coins.secret(B.digit_bytes());
        let pads =
            self.receiver.extend(&batch.salt("gold B transfers"), &vole::choices(&delta), &mut request);
        let seeds = A.grow(&batch, &replace(&mut self.pads, Secret::zeroed(0)), &mut coins, &mut request);
        let a = Fp384::sample_nonzero(&mut coins, count + 1);
        let rows = A.commit(&batch, &seeds, &a, &mut coins, &mut request).by_tree;
        self.progress =
            Preparation { digest: request_digest(&request), delta, pads, a, rows, ..Preparation::none() };
        Ok(request)
    }

    /// Takes message 2 and gives message 3, or takes message 4 and gives nothing: the batch is then prepared.
    ///
    /// After [`Code::InconsistentPeer`] no copy of the state may be used again. Other errors change nothing.
    pub fn advance(&mut self, response: &[u8]) -> Result<Option<Vec<u8>>> {
        if self.progress.digest.is_empty() {
            return Err(out_of_order(
                "No response is awaited. Call prepare() to start a batch, and query() once advance() gives undefined.",
            ));
        }
        let step = Step::of(self.number - 1);
        let body = self.progress.read(step, response)?;
        match step {
            Step::Commit => self.link(response, body).map(Some),
            _ => self.verify(response, body).map(|()| None),
        }
        .ok_or_else(|| inconsistent(Kind::OprfBatchResponse))
    }

    fn link(&mut self, response: &[u8], body: &[u8]) -> Option<Vec<u8>> {
        let count = self.progress.count();
        let mut request = self.begin_request(count);
        let batch = Batch { session: &self.id, public_key: &self.public_key, number: self.number - 1 };
        let progress = &mut self.progress;
        let pads = replace(&mut progress.pads, Secret::zeroed(0));
        let held = B.hold(&batch, &progress.delta, &pads, relation::row_count(count), response)?;

        let (seed, offset) = (&body[..SEED_BYTES], Fp384::from_bytes(&body[SEED_BYTES..]));
        let tags = vole::weighted(&vole::weights(seed), &progress.rows);
        progress.c = Secret::from_fn(count + 1, |row| tags[row] - progress.a[row] * offset);
        (progress.rows, progress.history) = (vole::in_radix(&held.by_tree), held.history);
        let link = progress.link(&batch);
        put(&mut request, &[link.a, link.c]);
        progress.digest = request_digest(&request);
        Some(request)
    }

    fn verify(&mut self, response: &[u8], body: &[u8]) -> Option<()> {
        let batch = Batch { session: &self.id, public_key: &self.public_key, number: self.number - 1 };
        let progress = &mut self.progress;
        let (stated, extended) = body.split_at((POINTS + DEGREE) * Fp384::BYTES);
        self.pads = self.sender.extend(&batch.salt("gold next transfers"), A.digit_bytes(), extended)?;

        let (hashed, rest) = response.split_at(response.len() - body.len() + POINTS * Fp384::BYTES);
        let (transcript, stated) = (batch.transcript(&progress.history, hashed), Fp384::decode_all(stated));
        let keys = Rows::new(&progress.rows, progress.count());
        let is_valid = relation::verify_preparation(
            &transcript,
            progress.delta(),
            &keys,
            &progress.link(&batch),
            &stated,
        ) && are_nonzero(&stated[..POINTS])
            && equal(&prf::digest_of(&prf::symbols(&stated[..POINTS], Fp384::ZERO)), &self.public_key);
        is_valid.then(|| keys.for_answers()).map(|rows| {
            (progress.rows, progress.history, progress.digest) =
                (rows, history(transcript, rest), Vec::new());
        })
    }

    /// Uses the preparation up. It gives the state for [`super::finalize`], and message 5.
    pub fn query(&mut self, inputs: Inputs) -> Result<(Secret<u8>, Vec<u8>)> {
        // Before the first proof, message 5 would let the server test a guess at the inputs.
        if Step::of(self.number) != Step::Answer || !self.progress.digest.is_empty() {
            return Err(out_of_order(
                "No batch is prepared. Call prepare(), and then advance() until it gives undefined.",
            ));
        }
        let (count, given) = (self.progress.count(), inputs.count());
        if given != count {
            let message =
                format!("The batch was prepared for {count} input(s), not {given}. Pass exactly that many.");
            return Err(Error::new(Code::InvalidArgument, message));
        }

        let (mut progress, number) = (replace(&mut self.progress, Preparation::none()), self.number);
        let hashed = Fp384::decode_all(&inputs.hashed_under(&GOLD, Some(&self.public_key)));
        let masked = Secret::from_fn(count, |at| progress.a[at + 1] * hashed[at] - progress.c[at + 1]);
        let mut request = self.begin_request(count);
        put(&mut request, &masked);
        progress.digest = request_digest(&request);
        let waiting = fields::join(&[
            &GOLD.header(Kind::OprfBatchResponse),
            &self.id,
            &self.public_key,
            &number.to_le_bytes(),
            &progress.save(),
            &Fp384::encode_all(&masked),
            inputs.context,
            inputs.list,
        ]);
        Ok((waiting, request))
    }
}
