//! The transcript around the proof, which the holder and the verifier build alike.

use super::PublicKey;
use crate::flaw::Flaw;
use crate::transcript::Transcript;

/// The length of `rand`.
pub const RAND_BYTES: usize = 32;

/// How a token is tied to its context.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// The holder's key signs it.
    HolderKey,
    /// The proof hashes it.
    Traceable,
    /// The proof hashes it, and it is empty.
    PrivacyPass,
}

/// A transcript for one kind of token. Format 1 binds no kind.
pub fn of_kind(key: &PublicKey, protocol: &str, kind: TokenKind, flaw: Flaw) -> Transcript {
    let mut transcript = key.flawed_transcript(protocol, flaw);
    if key.params.version > 1 {
        transcript.append("kind", ["holder-key", "traceable", "privacy-pass"][kind as usize].as_bytes());
    }
    transcript
}

/// What comes before the first half. Only one kind reads `holder_key`.
pub fn begin(
    key: &PublicKey,
    kind: TokenKind,
    holder_key: &[u8],
    message: &[u8],
    rand: &[u8],
    flaw: Flaw,
) -> Transcript {
    let rand_digest = key.transcript("pqveil/1/blind/rand").append("rand", rand).digest("digest");
    let mut transcript = of_kind(key, "pqveil/1/blind/token", kind, flaw);
    if kind == TokenKind::HolderKey {
        transcript.append("holder key", holder_key);
    }
    transcript.append("message", message).append("rand digest", &rand_digest);
    transcript
}

/// The serial and h, from the transcript after the first half.
pub fn serial_and_h(key: &PublicKey, transcript: &Transcript) -> (Vec<u8>, Vec<u8>) {
    (transcript.digest("serial"), transcript.output("target", key.params.mayo.m / 2))
}

/// What comes before the second half.
pub fn append_showing(transcript: &mut Transcript, kind: TokenKind, rand: &[u8], context: &[u8]) {
    transcript.append("rand", rand);
    if kind != TokenKind::HolderKey {
        transcript.append("context", context);
    }
}
