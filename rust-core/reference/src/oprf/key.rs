//! Keys, and the hashes on both sides of the keyed function.

use shake::Shake256;
use shake::digest::{ExtendableOutput, Update};

use super::functions::{self, N};
use crate::format::{self, Kind};
use crate::gf3;
use crate::transcript::Transcript;

/// A mode, with its number in a header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// AES-128.
    Aes = 64,
    /// The weak PRF behind an encoding of its input.
    Am = 65,
    /// The bare weak PRF.
    AmTrustedClient = 66,
}

impl Mode {
    /// Every mode.
    pub const ALL: [Self; 3] = [Self::Aes, Self::Am, Self::AmTrustedClient];

    /// Its name in the API.
    pub fn name(self) -> &'static str {
        match self {
            Self::Aes => "aes",
            Self::Am => "am",
            Self::AmTrustedClient => "am-trusted-client",
        }
    }

    /// What the keyed function takes: z, or the weak PRF's x.
    pub fn hash_input(self, context: &[u8], input: &[u8]) -> Vec<u8> {
        Transcript::new(128, "pqveil/1/oprf/input")
            .append("mode", self.name().as_bytes())
            .append("context", context)
            .append("input", input)
            .output("hash", if self == Self::AmTrustedClient { N / 8 } else { 16 })
    }

    /// The output under the keyed function's own key, which is all that an attacker needs.
    pub fn output(self, key_bits: &[u8], context: &[u8], input: &[u8]) -> Vec<u8> {
        let hashed = self.hash_input(context, input);
        let y = match self {
            Self::Aes => functions::aes(key_bits, &hashed),
            Self::Am => gf3::pack(&functions::encoded_weak_prf(key_bits, &hashed)),
            Self::AmTrustedClient => gf3::pack(&functions::weak_prf(key_bits, &hashed)),
        };
        let mut shake = Shake256::default();
        for field in [b"pqveil/1/oprf/output", self.name().as_bytes(), context, input, &y] {
            shake = shake.chain((field.len() as u64).to_le_bytes()).chain(field);
        }
        let mut output = vec![0; 32];
        shake.finalize_xof_into(&mut output);
        output
    }
}

/// A server's key.
pub struct Key {
    /// Its mode.
    pub mode: Mode,
    seed: Vec<u8>,
}

impl Key {
    /// The key with this seed.
    pub fn new(mode: Mode, seed: &[u8; 32]) -> Self {
        Self { mode, seed: seed.to_vec() }
    }

    fn header(&self) -> Vec<u8> {
        format::header(Kind::OprfKey, self.mode as u8)
    }

    fn transcript(&self) -> Transcript {
        let mut transcript = Transcript::new(128, "pqveil/1/oprf/key");
        transcript.append("header", &self.header()).append("seed", &self.seed);
        transcript
    }

    /// Its encoding.
    pub fn to_bytes(&self) -> Vec<u8> {
        format::seal(&[], &[&self.header()[..], &self.seed].concat())
    }

    /// Its public name.
    pub fn id(&self) -> Vec<u8> {
        self.transcript().digest("id")
    }

    /// The AES key, or the weak PRF's k.
    pub fn bits(&self) -> Vec<u8> {
        self.transcript().output("key", if self.mode == Mode::Aes { 16 } else { N / 8 })
    }

    /// An account's own key.
    pub fn derive(&self, account: &[u8]) -> Self {
        Self { mode: self.mode, seed: self.transcript().append("account", account).output("seed", 32) }
    }

    /// The output for one input.
    pub fn evaluate(&self, context: &[u8], input: &[u8]) -> Vec<u8> {
        self.mode.output(&self.bits(), context, input)
    }
}
