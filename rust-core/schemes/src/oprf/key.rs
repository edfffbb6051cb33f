//! A server's key, the keys that it derives for accounts, and the PRF as its holder computes it.

use pqveil_primitives::Level;
use pqveil_primitives::fields::Fp384;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::symmetric::Sponge;
use pqveil_primitives::transcript::Transcript;

use super::{Inputs, Mode, Protocol, aes, am, gold};
use crate::Result;
use crate::blocks::format::{Kind, Scheme, key_id, seal_seed, unseal_seed};
use crate::blocks::weak_prf;

/// The length of a key's seed, and of the randomness for one step.
pub const SEED_BYTES: usize = 32;

/// A server's key.
pub struct Key {
    /// Its mode.
    pub mode: &'static Mode,
    /// Binds the mode and the seed, so that nothing derived from one mode's key says anything of another's.
    transcript: Transcript,
    /// The AES key, the weak PRF's k, or the bytes of `gold`'s.
    pub(super) bits: Secret<u8>,
}

impl Key {
    /// The encoding of the key with this random `seed`.
    pub fn encode(mode: &Mode, seed: &[u8]) -> Secret<u8> {
        seal_seed(mode.header(Kind::OprfKey), seed)
    }

    /// Parses and expands a key.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (mode, seed) = unseal_seed::<Mode>(Kind::OprfKey, bytes, |_| SEED_BYTES)?;
        let mut transcript = Transcript::new(Level::One, "pqveil/1/oprf/key");
        transcript.append("header", &mode.header(Kind::OprfKey)).append("seed", seed);
        let length = match mode.protocol {
            Protocol::Aes => 16,
            Protocol::Am | Protocol::Trusted => weak_prf::INPUT_BYTES,
            Protocol::Gold => Fp384::BYTES,
        };
        Ok(Self { mode, bits: transcript.output("key").secret(length), transcript })
    }

    /// A public name for the key, which is that of its public key if it has one.
    pub fn id(&self) -> Vec<u8> {
        gold::public_key(self).map_or_else(|_| self.transcript.digest("id"), |key| key_id(&key).to_vec())
    }

    /// The encoding of an account's own key, which says nothing of this one or of another account's.
    pub fn derive(&self, account: &[u8]) -> Secret<u8> {
        Self::encode(
            self.mode,
            &self.transcript.fork().append("account", account).output("seed").secret(SEED_BYTES),
        )
    }

    /// The outputs, one after another, computed without a client.
    pub fn evaluate(&self, inputs: Inputs) -> Secret<u8> {
        let hashed = || inputs.hashed(self.mode);
        let values = match self.mode.protocol {
            Protocol::Aes => aes::evaluate(&self.bits, &hashed()),
            Protocol::Am => am::evaluate(&self.bits, &hashed()),
            Protocol::Trusted => weak_prf::evaluate(&self.bits, &hashed()),
            Protocol::Gold => return gold::prf::evaluate(self, inputs),
        };
        inputs.outputs(self.mode, &values)
    }

    /// The server's secret stream for one request. Even with stuck `randomness`, two requests never share labels.
    pub(super) fn coins(&self, request_digest: &[u8], randomness: &[u8; SEED_BYTES]) -> Sponge {
        self.transcript
            .fork()
            .append("request", request_digest)
            .append("randomness", randomness)
            .output("coins")
    }
}
