//! A party's key share, and its encoding.

use pqveil_primitives::secret::{Secret, equal};
use pqveil_primitives::transcript::Transcript;

use super::polynomial::Cyclic;
use super::{Prf, Protocol, Space, transcript};
use crate::blocks::format::{CHECKSUM_BYTES, HEADER_BYTES, Kind, Scheme, seal};
use crate::{Code, Error, Result};

const SEED_BYTES: usize = 32;
pub const MARK_BYTES: usize = 16;

/// One party's share of a key, or an OPRF's whole key. Shares are independent, and the key is their XOR.
pub struct KeyShare {
    /// The one function that it serves.
    pub prf: Prf,
    pub(super) bits: Secret<u8>,
    transcript: Transcript,
}

impl KeyShare {
    /// The encoding of the share with this random `seed`.
    pub fn encode(prf: Prf, seed: &[u8; SEED_BYTES]) -> Secret<u8> {
        seal(&[], &[&prf.protocol.header(Kind::MpcKey), &prf.encode()[1..], seed])
    }

    /// Parses and expands a share.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let kind = Kind::MpcKey;
        kind.exactly(Protocol::read_header(kind, bytes)?.1, Prf::BYTES - 1 + SEED_BYTES + CHECKSUM_BYTES)?;
        kind.check_seal(&[], bytes)?;
        // The header ends with the protocol's number.
        let prf = Prf::decode(&bytes[HEADER_BYTES - 1..]).ok_or_else(|| kind.damaged())?;
        let mut transcript = transcript("pqveil/1/mpc/key");
        let mut stream = transcript.append("key", &bytes[..bytes.len() - CHECKSUM_BYTES]).output("bits");
        let bits = if prf.protocol == Protocol::Oprf2 {
            let [bits, _] = Cyclic(prf.n).sample_invertible(&mut stream);
            bits
        } else {
            Space::Bits(prf.n).sample(&mut stream)
        };
        Ok(Self { prf, bits, transcript })
    }

    /// Tells a holder of this very share that it is the same, and anyone else nothing.
    pub(super) fn mark(&self, nonce: &[u8]) -> Vec<u8> {
        self.transcript.fork().append("nonce", nonce).output("mark").bytes(MARK_BYTES)
    }

    /// Refuses the other share's `mark` if it is this share's too.
    pub(super) fn check_distinct(&self, nonce: &[u8], mark: &[u8]) -> Result<()> {
        let message =
            "Both key shares are the same, so the key would be zero. Each party must generate its own.";
        if equal(&self.mark(nonce), mark) { Err(Error::new(Code::WrongKey, message)) } else { Ok(()) }
    }
}
