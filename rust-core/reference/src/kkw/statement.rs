//! What a signature says.

use shake::Shake256;
use shake::digest::{ExtendableOutput, Update};

use super::PublicKey;
use crate::flaw::Flaw;
use crate::transcript::Transcript;

/// The holder of `key` signed `message` under `context`.
#[derive(Clone)]
pub struct Statement {
    /// The signer's key.
    pub key: PublicKey,
    /// The whole message.
    pub message: Vec<u8>,
    /// The application's context.
    pub context: Vec<u8>,
}

impl Statement {
    /// A fixed message and context.
    pub fn example(key: &PublicKey) -> Self {
        Self { key: key.clone(), message: b"a message".to_vec(), context: b"a context".to_vec() }
    }

    /// What stands for the message.
    pub fn digest(&self) -> [u8; 64] {
        let mut digest = [0; 64];
        Shake256::default().chain(&self.message).finalize_xof_into(&mut digest);
        digest
    }

    pub(super) fn transcript(&self, flaw: Flaw) -> Transcript {
        let mut transcript = Transcript::flawed(self.key.set.lambda, "pqveil/1/kkw", flaw);
        transcript.append("key", &self.key.to_bytes()).append("context", &self.context);
        transcript.append("message", &self.digest());
        transcript
    }
}
