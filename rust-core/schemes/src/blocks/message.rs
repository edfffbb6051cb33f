//! Messages of any length, which a signature covers by their digest.

use pqveil_primitives::Level;
use pqveil_primitives::symmetric::Sponge;

/// The length of a message's digest.
pub const MESSAGE_DIGEST_BYTES: usize = 64;
/// Keeps messages' digests apart from transcripts and indexed hashes.
const MESSAGE_DOMAIN: u8 = 0x23;

/// The sponge that digests a message: TurboSHAKE256. A stream is thus read only once.
pub fn message_hasher() -> Sponge {
    Sponge::turbo(Level::Five, MESSAGE_DOMAIN)
}

/// The digest of the message that a `saved` hasher has taken.
pub fn message_digest(saved: &[u8]) -> [u8; MESSAGE_DIGEST_BYTES] {
    let mut digest = [0; MESSAGE_DIGEST_BYTES];
    message_hasher().resume(saved).squeeze(&mut digest);
    digest
}

/// What a signature covers.
#[derive(Clone, Copy)]
pub struct Signed<'a> {
    /// From [`message_hasher`].
    pub message_digest: &'a [u8; MESSAGE_DIGEST_BYTES],
    /// The application's context.
    pub context: &'a [u8],
}
