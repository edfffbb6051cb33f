//! The lengths of a batch's six messages, and the transcripts that its challenges come from.

use pqveil_primitives::Level;
use pqveil_primitives::fields::Fp384;
use pqveil_primitives::secret::{Public, Secret, declassify};
use pqveil_primitives::transcript::Transcript;

use super::prf::POINTS;
use super::relation::{self, DEGREE};
use super::vole::{A, B};
use crate::blocks::ot::extension;
use crate::oprf::SEED_BYTES;
use crate::oprf::messages::session_salt;

/// A batch's round trips.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// Messages 1 and 2: the two commitments.
    Commit,
    /// Messages 3 and 4: the link between them, and the first proof.
    Prove,
    /// Messages 5 and 6: the masked inputs, and the answers with the second proof.
    Answer,
}

pub const STEPS: u32 = 3;

impl Step {
    /// The step of the request with this number.
    pub fn of(number: u32) -> Self {
        [Self::Commit, Self::Prove, Self::Answer][(number % STEPS) as usize]
    }

    /// The length of its request's body, apart from the trees in a session's first.
    pub fn request_bytes(self, count: usize) -> usize {
        match self {
            Self::Commit => extension::message_bytes(B.digit_bytes()) + A.message_bytes(count + 1),
            Self::Prove => 2 * Fp384::BYTES,
            Self::Answer => count * Fp384::BYTES,
        }
    }

    pub fn response_bytes(self, count: usize) -> usize {
        match self {
            Self::Commit => SEED_BYTES + Fp384::BYTES + B.message_bytes(relation::row_count(count)),
            Self::Prove => (POINTS + DEGREE) * Fp384::BYTES + extension::message_bytes(A.digit_bytes()),
            Self::Answer => (count + 2) * Fp384::BYTES,
        }
    }

    /// Whether every element is below p, in a body of the right length.
    pub fn is_request_well_formed(self, body: &[u8], count: usize) -> bool {
        if self == Self::Commit { A.is_well_formed(body, count + 1) } else { Fp384::are_canonical(body) }
    }

    pub fn is_response_well_formed(self, body: &[u8], count: usize) -> bool {
        match self {
            Self::Commit => {
                Fp384::are_canonical(&body[SEED_BYTES..][..Fp384::BYTES])
                    && B.is_well_formed(body, relation::row_count(count))
            }
            Self::Prove => Fp384::are_canonical(&body[..(POINTS + DEGREE) * Fp384::BYTES]),
            Self::Answer => Fp384::are_canonical(body),
        }
    }
}

/// Appends some elements to a message.
#[inline(never)]
pub fn put(message: &mut Vec<u8>, elements: &[Fp384]) {
    for element in elements {
        let bytes = element.to_bytes();
        declassify(&bytes, Public::Published);
        message.extend_from_slice(&bytes);
    }
}

/// What names one batch.
pub struct Batch<'a> {
    pub session: &'a [u8],
    pub public_key: &'a [u8],
    /// That of any of its requests.
    pub number: u32,
}

impl Batch<'_> {
    pub fn salt(&self, purpose: &'static str) -> Vec<u8> {
        session_salt(self.session, purpose, self.number - self.number % STEPS)
    }

    fn after(&self, history: &[u8]) -> Transcript {
        let mut transcript = Transcript::new(Level::One, "pqveil/1/oprf/gold/batch");
        transcript.append("session", self.session).append("key", self.public_key).append("history", history);
        transcript
    }

    /// All that has been said: the earlier rounds' `history`, and a `message` so far. A response begins with its request's digest.
    pub fn transcript(&self, history: &[u8], message: &[u8]) -> Transcript {
        let mut transcript = self.after(history);
        transcript.append("message", message);
        transcript
    }

    /// The link's coefficients γ. The first row masks the others, and has the coefficient 1.
    pub fn link_coefficients(&self, history: &[u8], count: usize) -> Secret<Fp384> {
        Secret::concat(&[&[Fp384::ONE], &Fp384::sample(&mut self.after(history).output("gamma"), count)])
    }
}

/// The digest of a round, from its transcript and the `rest` of its response.
pub fn history(mut transcript: Transcript, rest: &[u8]) -> Vec<u8> {
    transcript.append("rest", rest).digest("history")
}
