//! The modes, with the lengths of their messages.

use super::{aes, am, gold, trusted};
use crate::blocks::format::Scheme;
use crate::{Code, Error, Result};

/// The most inputs in a one-shot query, which pays for 128 base transfers for each.
pub const MAX_QUERY_INPUTS: usize = 16;

/// How a mode computes y.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    /// Garbled AES-128.
    Aes,
    /// The garbled alternating-moduli function.
    Am,
    /// The semi-honest protocol in Figure 4 of *Improved Alternating-Moduli PRFs*.
    Trusted,
    /// The verifiable power-residue PRF.
    Gold,
}

/// One mode. A key belongs to exactly one.
#[derive(Debug)]
pub struct Mode {
    id: u8,
    name: &'static str,
    /// Its protocol.
    pub protocol: Protocol,
    /// The most inputs in one batch of a session, which bounds memory and keeps messages near 5 MB or less.
    pub max_batch: usize,
    /// For one input: the client's choices, what else it sends, and the server's answer.
    pub(super) choice_bytes: usize,
    pub(super) masked_bytes: usize,
    pub(super) answer_bytes: usize,
}

/// The default.
pub static AES: Mode = Mode {
    id: 64,
    name: "aes",
    protocol: Protocol::Aes,
    max_batch: 32,
    choice_bytes: 16,
    masked_bytes: 0,
    answer_bytes: aes::ANSWER_BYTES,
};

/// Smaller and faster, on a conjecture.
pub static AM: Mode = Mode {
    id: 65,
    name: "am",
    protocol: Protocol::Am,
    max_batch: 128,
    choice_bytes: 16,
    masked_bytes: 0,
    answer_bytes: am::ANSWER_BYTES,
};

/// The fastest. A client that deviates takes the key.
pub static AM_TRUSTED_CLIENT: Mode = Mode {
    id: 66,
    name: "am-trusted-client",
    protocol: Protocol::Trusted,
    max_batch: 512,
    choice_bytes: trusted::CHOICE_BYTES,
    masked_bytes: trusted::MASKED_BYTES,
    answer_bytes: trusted::ANSWER_BYTES,
};

/// Verifiable against a public key. Its batches have three round trips, whose lengths [`gold`] gives.
pub static GOLD: Mode = Mode {
    id: 67,
    name: "gold",
    protocol: Protocol::Gold,
    max_batch: 256,
    choice_bytes: 0,
    masked_bytes: 0,
    answer_bytes: 0,
};

/// The modes in which a batch is one request and its response.
pub static ONE_ROUND_MODES: &[&Mode] = &[&AES, &AM, &AM_TRUSTED_CLIENT];

impl Mode {
    /// Whether it is [`GOLD`], which has sessions of its own.
    pub fn is_verifiable(&self) -> bool {
        self.protocol == Protocol::Gold
    }

    /// How much of an opening names the server's public key.
    pub(super) fn public_key_bytes(&self) -> usize {
        if self.is_verifiable() { gold::prf::DIGEST_BYTES } else { 0 }
    }

    /// The transfers that the server receives when a session opens, after the 128 that seed the extension.
    pub(super) fn extra_transfers(&self) -> usize {
        if self.is_verifiable() { gold::SERVER_TRANSFERS } else { 8 * self.masked_bytes }
    }

    pub(super) fn check_has_queries(&self) -> Result<()> {
        if matches!(self.protocol, Protocol::Trusted | Protocol::Gold) {
            return Err(Error::new(
                Code::WrongScheme,
                format!("Mode {} has no one-shot query. Use a session.", self.name),
            ));
        }
        Ok(())
    }
}

impl Scheme for Mode {
    const ALL: &'static [&'static Self] = &[&AES, &AM, &AM_TRUSTED_CLIENT, &GOLD];
    const NOUN: &'static str = "mode";

    fn id(&self) -> u8 {
        self.id
    }

    fn name(&self) -> &'static str {
        self.name
    }
}
