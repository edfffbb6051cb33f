//! The server's side of a session.
//!
//! **A state must answer one request, once.** Two answers to message 5 from one state give away the key.

use core::mem::replace;

use pqveil_primitives::codec::{bits, fields};
use pqveil_primitives::fields::Fp384;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::V128;
use pqveil_primitives::symmetric::Sponge;

use super::messages::{Batch, Step, history, put};
use super::prf::{self, DIGEST_BYTES, POINTS};
use super::relation::{self, Link, Rows};
use super::vole::{self, A, B};
use crate::blocks::format::Kind;
use crate::blocks::ot::extension::{self, Receiver, Sender};
use crate::oprf::messages::{NONCE_BYTES, Request, begin_response, inconsistent, request_digest};
use crate::oprf::opening::{self, Accepted};
use crate::oprf::{GOLD, Key, SEED_BYTES};
use crate::{Code, Result};

/// What the server remembers of the batch in progress.
struct Progress {
    count: usize,
    history: Vec<u8>,
    /// All rows after message 2, and only those for the answers after message 4.
    values: Secret<Fp384>,
    tags: Secret<Fp384>,
}

impl Progress {
    fn none() -> Self {
        Self { count: 0, history: Vec::new(), values: Secret::zeroed(0), tags: Secret::zeroed(0) }
    }
}

/// An accepted session.
pub struct ServerSession {
    /// The same on both sides.
    pub id: Vec<u8>,
    public_key: Vec<u8>,
    max_batch: usize,
    /// The number that the next request must carry.
    number: u64,
    sender: Sender,
    receiver: Receiver,
    /// The next batch's digits, and the pads that they chose. They are fresh coins: digits that repeated would give away the key.
    digits: Secret<u8>,
    pads: Secret<V128>,
    progress: Progress,
}

impl ServerSession {
    /// Answers an opening. Batches may have `max_batch` inputs, at least 1, or the mode's limit if that is lower.
    pub fn accept(
        key: &Key,
        bytes: &[u8],
        max_batch: usize,
        randomness: &[u8; SEED_BYTES],
    ) -> Result<(Self, Vec<u8>)> {
        let (kind, public_key) = (Kind::OprfOpening, prf::key_digest(key));
        if Request::read(&GOLD, kind, bytes)?.body[..DIGEST_BYTES] != public_key {
            let problem = "names another public key. Give the client this key's; a derived key has its own.";
            return Err(kind.error(Code::WrongKey, problem));
        }
        let mut digits = Secret::zeroed(A.digit_bytes());
        let Accepted { id, max_batch, receiver, sender, extra_pads: pads, response } =
            opening::accept(key, bytes, max_batch, randomness, &mut |coins| {
                coins.squeeze(&mut digits);
                vole::choices(&digits)
            })?;
        let progress = Progress::none();
        Ok((
            Self { id, public_key, max_batch, number: 0, sender, receiver, digits, pads, progress },
            response,
        ))
    }

    /// The state between two calls. It never leaves the library.
    pub fn save(&self) -> Secret<u8> {
        fields::join(&[
            &self.id,
            &self.public_key,
            &self.max_batch.to_le_bytes(),
            &self.number.to_le_bytes(),
            &self.sender.save(),
            &self.receiver.save(),
            &self.digits,
            V128::as_bytes(&self.pads),
            &self.progress.count.to_le_bytes(),
            &self.progress.history,
            &Fp384::encode_all(&self.progress.values),
            &Fp384::encode_all(&self.progress.tags),
        ])
    }

    /// Reads what [`Self::save`] gave.
    pub fn resume(state: &[u8]) -> Self {
        let [id, public_key, max_batch, number, sender, receiver, digits, pads, count, history, values, tags] =
            fields::split(state);
        Self {
            id: id.to_vec(),
            public_key: public_key.to_vec(),
            max_batch: bits::word(max_batch, 0) as usize,
            number: bits::word(number, 0),
            sender: Sender::resume(sender),
            receiver: Receiver::resume(receiver),
            digits: Secret::copy_of(digits),
            pads: V128::load_all(pads),
            progress: Progress {
                count: bits::word(count, 0) as usize,
                history: history.to_vec(),
                values: Fp384::decode_all(values),
                tags: Fp384::decode_all(tags),
            },
        }
    }

    /// Answers the next request, under the key that accepted the session.
    ///
    /// After an answer or [`Code::InconsistentPeer`], no copy of this state may be used again. Other errors come before
    /// any secret is touched, and change nothing.
    pub fn respond(
        mut self,
        key: &Key,
        bytes: &[u8],
        randomness: &[u8; SEED_BYTES],
    ) -> Result<(Self, Vec<u8>)> {
        let kind = Kind::OprfBatch;
        let Request { number, count, mut body, .. } =
            Request::read_next(&GOLD, bytes, &self.id, self.number, self.max_batch)?;
        let step = Step::of(number);
        if step != Step::Commit && count != self.progress.count {
            let problem = format!(
                "has {count} inputs, but was prepared for {}. Send it unchanged.",
                self.progress.count
            );
            return Err(kind.error(Code::Malformed, &problem));
        }

        let progress = replace(&mut self.progress, Progress::none());
        self.number += 1;
        if number == 0 {
            self.sender = opening::grow_trees(&self.id, &self.sender, &mut body)?;
        }
        let digest = request_digest(bytes);
        let mut coins = key.coins(&digest, randomness);
        let nonce = coins.bytes(NONCE_BYTES);
        let (response, _) =
            begin_response(&GOLD, Kind::OprfBatchResponse, &digest, &nonce, step.response_bytes(count));
        let (session, public_key) = (self.id.clone(), self.public_key.clone());
        let mut round = Round {
            batch: Batch { session: &session, public_key: &public_key, number },
            body,
            coins,
            response,
        };
        self.progress = match step {
            Step::Commit => self.commit(&mut round, Fp384::from_bytes(&key.bits), bytes, count),
            Step::Prove => self.prove(&mut round, progress),
            Step::Answer => Some(answer(&mut round, progress)),
        }
        .ok_or_else(|| inconsistent(kind))?;
        Ok((self, round.response))
    }

    /// Message 2.
    fn commit(&mut self, round: &mut Round, key: Fp384, request: &[u8], count: usize) -> Option<Progress> {
        let Round { batch, body, coins, response } = round;
        let (digits, pads) =
            (replace(&mut self.digits, Secret::zeroed(0)), replace(&mut self.pads, Secret::zeroed(0)));
        let extended = &body[..extension::message_bytes(B.digit_bytes())];
        let own_pads = self.sender.extend(&batch.salt("gold B transfers"), B.digit_bytes(), extended)?;
        let held = A.hold(batch, &digits, &pads, count + 1, request)?;

        // Only now that the client can guess no more digits do the weights turn them into a mask for the key.
        let seed = coins.bytes(SEED_BYTES);
        let weights = vole::weights(&seed);
        let offset = (0..weights.len())
            .fold(key, |sum, tree| weights[tree].scale_add(-vole::digit(&digits, tree), sum));
        response.extend(seed);
        put(response, &[offset]);

        let seeds = B.grow(batch, &own_pads, coins, response);
        let values = relation::values(key, &vole::weighted(&weights, &held.by_tree), coins);
        let owned = B.commit(batch, &seeds, &values, coins, response);
        Some(Progress { count, history: owned.history, values, tags: vole::in_radix(&owned.by_tree) })
    }

    /// Message 4.
    fn prove(&mut self, round: &mut Round, progress: Progress) -> Option<Progress> {
        let (Round { batch, body, coins, response }, count) = (round, progress.count);
        let (values, tags) = (Rows::new(&progress.values, count), Rows::new(&progress.tags, count));
        let (gamma, sums) = (batch.link_coefficients(&progress.history, count), Fp384::decode_all(body));
        let link = Link { gamma, a: sums[0], c: sums[1] };
        // A proof of a false link would give away the key.
        if !relation::is_zero(link.of(&values) - link.c) {
            return None;
        }

        let points = prf::points();
        put(
            response,
            &Secret::from_fn(POINTS, |chain| values.chain_end(chain) * (values.key + points[chain])),
        );
        let (transcript, proof_start) = (batch.transcript(&progress.history, response), response.len());
        put(response, &relation::prove_preparation(&transcript, &values, &tags, &link));
        self.digits = coins.secret(A.digit_bytes());
        self.pads =
            self.receiver.extend(&batch.salt("gold next transfers"), &vole::choices(&self.digits), response);
        let history = history(transcript, &response[proof_start..]);
        Some(Progress { count, history, values: values.for_answers(), tags: tags.for_answers() })
    }
}

/// One request, and its response so far.
struct Round<'a> {
    batch: Batch<'a>,
    body: &'a [u8],
    coins: Sponge,
    response: Vec<u8>,
}

/// Message 6.
fn answer(round: &mut Round, Progress { history, values, tags, .. }: Progress) -> Progress {
    let masked = Fp384::decode_all(round.body);
    put(&mut round.response, &relation::answers(&values, &masked));
    let transcript = round.batch.transcript(&history, &round.response);
    put(&mut round.response, &relation::prove_answers(&transcript, &values, &tags, &masked));
    Progress::none()
}
