//! The three modes, with the lengths of their messages.

use super::{aes, am, trusted};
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

impl Mode {
    /// The transfers that the server receives when a session opens, after the 128 that seed the extension.
    pub(super) fn key_transfers(&self) -> usize {
        8 * self.masked_bytes
    }

    pub(super) fn check_has_queries(&self) -> Result<()> {
        if self.protocol == Protocol::Trusted {
            return Err(Error::new(
                Code::WrongScheme,
                "Mode am-trusted-client has no one-shot query. Use a session.",
            ));
        }
        Ok(())
    }
}

impl Scheme for Mode {
    const ALL: &'static [&'static Self] = &[&AES, &AM, &AM_TRUSTED_CLIENT];
    const NOUN: &'static str = "mode";

    fn id(&self) -> u8 {
        self.id
    }

    fn name(&self) -> &'static str {
        self.name
    }
}
