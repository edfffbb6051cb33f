//! What a signature says.

use super::{LAMBDA, Profile, Signers};
use crate::flaw::Flaw;
use crate::format::{self, Kind};
use crate::hash;
use crate::transcript::Transcript;

/// One of `signers` signed `message` under `context`.
#[derive(Clone)]
pub struct Statement {
    /// The key or the ring.
    pub signers: Signers,
    /// The whole message.
    pub message: Vec<u8>,
    /// The application's context.
    pub context: Vec<u8>,
}

impl Statement {
    /// A fixed message and context.
    pub fn example(signers: Signers) -> Self {
        Self { signers, message: b"a message".to_vec(), context: b"a context".to_vec() }
    }

    pub(super) fn header(&self, profile: &Profile) -> Vec<u8> {
        let kind = match self.signers {
            Signers::One(_) => Kind::Signature,
            Signers::Ring(_) => Kind::RingSignature,
        };
        format::header_in(self.signers.function().version, kind, profile.id)
    }

    pub(super) fn transcript(&self, profile: &Profile, flaw: Flaw) -> Transcript {
        let mut signers = self.signers.to_bytes();
        if let Signers::Ring(_) = self.signers {
            signers = Transcript::flawed(LAMBDA, "pqveil/1/sign/ring", flaw)
                .append("ring", &signers)
                .digest("digest");
        }
        let mut transcript = Transcript::flawed(LAMBDA, "pqveil/1/sign/signature", flaw);
        transcript.append("header", &self.header(profile)).append("signers", &signers);
        transcript.append("context", &self.context).append("message", &hash::message(&self.message));
        transcript
    }
}
