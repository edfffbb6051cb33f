//! The client's memory of one batch, and its last step, which needs nothing else of the session.

use pqveil_primitives::codec::{bits, fields};
use pqveil_primitives::fields::Fp384;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::V128;

use super::messages::{Batch, Step};
use super::prf;
use super::relation::{self, Link};
use crate::Result;
use crate::blocks::format::Kind;
use crate::oprf::messages::{inconsistent, read_response};
use crate::oprf::{GOLD, Inputs};

/// What the client remembers of a batch until it has its inputs.
pub struct Preparation {
    /// Of the request that awaits its response, if one does.
    pub digest: Vec<u8>,
    pub history: Vec<u8>,
    /// Δ, whose digits are B's. It is short enough to search for, so nothing but its transfers may depend on it.
    pub delta: Secret<u8>,
    /// The pads that Δ chose, until message 2.
    pub pads: Secret<V128>,
    /// a₀…aₙ, and from message 2 on, c₀…cₙ.
    pub a: Secret<Fp384>,
    pub c: Secret<Fp384>,
    /// A's tags until message 2, then B's keys, and after message 4 only those for the answers.
    pub rows: Secret<Fp384>,
}

impl Preparation {
    pub fn none() -> Self {
        Self::resume(&fields::join(&[&[][..]; 7]))
    }

    pub fn save(&self) -> Secret<u8> {
        let [a, c, rows] = [&self.a, &self.c, &self.rows].map(|elements| Fp384::encode_all(elements));
        fields::join(&[&self.digest, &self.history, &self.delta, V128::as_bytes(&self.pads), &a, &c, &rows])
    }

    pub fn resume(state: &[u8]) -> Self {
        let [digest, history, delta, pads, a, c, rows] = fields::split(state);
        let [a, c, rows] = [a, c, rows].map(Fp384::decode_all);
        let (delta, pads) = (Secret::copy_of(delta), V128::load_all(pads));
        Self { digest: digest.to_vec(), history: history.to_vec(), delta, pads, a, c, rows }
    }

    pub fn count(&self) -> usize {
        self.a.len() - 1
    }

    pub fn delta(&self) -> Fp384 {
        Fp384::from_bytes(&Secret::concat(&[&self.delta, &[0; Fp384::BYTES]]))
    }

    pub fn link(&self, batch: &Batch) -> Link {
        let gamma = batch.link_coefficients(&self.history, self.count());
        Link { a: Fp384::dot(&gamma, &self.a), c: Fp384::dot(&gamma, &self.c), gamma }
    }

    /// The body of the awaited response. Its errors come before any secret is touched.
    pub fn read<'a>(&self, step: Step, response: &'a [u8]) -> Result<&'a [u8]> {
        let kind = Kind::OprfBatchResponse;
        let (body, _) =
            read_response(&GOLD, kind, &self.digest, response, step.response_bytes(self.count()))?;
        if step.is_response_well_formed(body, self.count()) { Ok(body) } else { Err(kind.damaged()) }
    }
}

/// A chain that starts at zero passes the proofs, and would make every value zero.
pub fn are_nonzero(elements: &[Fp384]) -> bool {
    !elements.iter().any(|&element| relation::is_zero(element))
}

/// Takes message 6, and gives the outputs one after another.
///
/// After [`crate::Code::InconsistentPeer`], neither `state` nor its session may be used again.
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
