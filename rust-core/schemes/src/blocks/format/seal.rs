//! The checksum that ends a stored secret.

use pqveil_primitives::Level;
use pqveil_primitives::secret::{Secret, equal};
use pqveil_primitives::transcript::Transcript;

use super::{HEADER_BYTES, Kind, Scheme};
use crate::Result;

/// The length of the checksum that ends a stored secret.
pub const CHECKSUM_BYTES: usize = 8;

impl Kind {
    /// Checks the checksum that [`seal`] put at the end of `bytes`.
    pub fn check_seal(self, owner: &[u8], bytes: &[u8]) -> Result<()> {
        let (content, stated) = bytes.split_last_chunk::<CHECKSUM_BYTES>().ok_or_else(|| self.truncated())?;
        if equal(stated, &checksum(owner, content)) { Ok(()) } else { Err(self.damaged()) }
    }
}

/// The `parts`, and a checksum of them and of their `owner`, so that damage cannot pass for another secret.
pub fn seal(owner: &[u8], parts: &[&[u8]]) -> Secret<u8> {
    let content = Secret::concat(parts);
    Secret::concat(&[&content, &checksum(owner, &content)])
}

fn checksum(owner: &[u8], content: &[u8]) -> Vec<u8> {
    let mut transcript = Transcript::new(Level::One, "pqveil/1/seal");
    transcript.append("owner", owner).append("content", content).output("checksum").bytes(CHECKSUM_BYTES)
}

/// A secret key that is a seed: its header, the seed and a checksum.
pub fn seal_seed(header: [u8; HEADER_BYTES], seed: &[u8]) -> Secret<u8> {
    seal(&[], &[&header, seed])
}

/// Reads a secret key that [`seal_seed`] wrote, with a seed of `length` bytes.
pub fn unseal_seed<S: Scheme>(
    kind: Kind,
    bytes: &[u8],
    length: fn(&S) -> usize,
) -> Result<(&'static S, &[u8])> {
    let (scheme, body) = S::read_header(kind, bytes)?;
    kind.exactly(body, length(scheme) + CHECKSUM_BYTES)?;
    kind.check_seal(&[], bytes)?;
    Ok((scheme, &body[..length(scheme)]))
}
