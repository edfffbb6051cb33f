//! The client's side of a session. Whether a step fails never depends on the inputs.
//!
//! **A state must be used once.** Two messages 5 from one preparation let the server search for both inputs.

use core::mem::replace;

use pqveil_primitives::codec::{bits, fields};
use pqveil_primitives::fields::Fp384;
use pqveil_primitives::secret::{Secret, equal};
use pqveil_primitives::simd::V128;

use super::messages::{Batch, STEPS, Step, history, put};
use super::prf::{self, POINTS};
use super::relation::{self, DEGREE, Link, Rows};
use super::vole::{self, A, B};
use crate::blocks::format::{Kind, Scheme};
use crate::blocks::ot::extension::{Receiver, Sender};
use crate::oprf::messages::{Request, check_count, inconsistent, read_response, request_digest};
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

/// What the client remembers of a batch until it has its inputs.
struct Preparation {
    /// Of the request that awaits its response, if one does.
    digest: Vec<u8>,
    history: Vec<u8>,
    /// Δ, whose digits are [`B`]'s. It is short enough to search for, so nothing but its transfers may depend on it.
    delta: Secret<u8>,
    /// The pads that Δ chose, until message 2.
    pads: Secret<V128>,
    /// a₀…aₙ, and from message 2 on, c₀…cₙ.
    a: Secret<Fp384>,
    c: Secret<Fp384>,
    /// [`A`]'s tags until message 2, then [`B`]'s keys, and after message 4 only those for the answers.
    rows: Secret<Fp384>,
}

impl Preparation {
    fn none() -> Self {
        Self::resume(&fields::join(&[&[][..]; 7]))
    }

    fn save(&self) -> Secret<u8> {
        let [a, c, rows] = [&self.a, &self.c, &self.rows].map(|elements| Fp384::encode_all(elements));
        fields::join(&[&self.digest, &self.history, &self.delta, V128::as_bytes(&self.pads), &a, &c, &rows])
    }

    fn resume(state: &[u8]) -> Self {
        let [digest, history, delta, pads, a, c, rows] = fields::split(state);
        let [a, c, rows] = [a, c, rows].map(Fp384::decode_all);
        let (delta, pads) = (Secret::copy_of(delta), V128::load_all(pads));
        Self { digest: digest.to_vec(), history: history.to_vec(), delta, pads, a, c, rows }
    }

    fn count(&self) -> usize {
        self.a.len() - 1
    }

    fn delta(&self) -> Fp384 {
        Fp384::from_bytes(&Secret::concat(&[&self.delta, &[0; Fp384::BYTES]]))
    }

    fn link(&self, batch: &Batch) -> Link {
        let gamma = batch.link_coefficients(&self.history, self.count());
        Link { a: Fp384::dot(&gamma, &self.a), c: Fp384::dot(&gamma, &self.c), gamma }
    }

    /// The body of the awaited response. Its errors come before any secret is touched.
    fn read<'a>(&self, step: Step, response: &'a [u8]) -> Result<&'a [u8]> {
        let kind = Kind::OprfBatchResponse;
        let (body, _) =
            read_response(&GOLD, kind, &self.digest, response, step.response_bytes(self.count()))?;
        if step.is_response_well_formed(body, self.count()) { Ok(body) } else { Err(kind.damaged()) }
    }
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

    /// Uses the preparation up. It gives the state for [`finalize`], and message 5.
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

/// A chain that starts at zero passes the proofs, and would make every value zero.
fn are_nonzero(elements: &[Fp384]) -> bool {
    !elements.iter().any(|&element| relation::is_zero(element))
}

/// Takes message 6, and gives the outputs one after another.
///
/// After [`Code::InconsistentPeer`], neither `state` nor its session may be used again.
pub fn finalize(state: &[u8], response: &[u8]) -> Result<Secret<u8>> {
    let [_, session, public_key, number, progress, masked, context, list] = fields::split(state);
    let batch = Batch { session, public_key, number: bits::word(number, 0) as u32 };
    let (progress, masked) = (Preparation::resume(progress), Fp384::decode_all(masked));
    let stated = Fp384::decode_all(progress.read(Step::Answer, response)?);
    let transcript = batch.transcript(&progress.history, &response[..response.len() - 2 * Fp384::BYTES]);
    if !(relation::verify_answers(&transcript, progress.delta(), &progress.rows, &masked, &stated)
        && are_nonzero(&stated[..masked.len()]))
    {
        return Err(inconsistent(Kind::OprfBatchResponse));
    }
    let inverses = Fp384::invert_all(&progress.a[1..]);
    let unmasked = Secret::from_fn(masked.len(), |at| stated[at] * inverses[at]);
    Ok(Inputs { context, list }.outputs_under(&GOLD, Some(public_key), &prf::symbols(&unmasked, Fp384::ZERO)))
}
