//! The transcript around the proof, which the holder and the verifier build alike.

use super::PublicKey;
use crate::flaw::Flaw;
use crate::transcript::Transcript;
use crate::vole::LAMBDA;

/// The length of `rand`.
pub const RAND_BYTES: usize = 32;

/// What comes before the first half.
pub fn begin(key: &PublicKey, message: &[u8], rand: &[u8], flaw: Flaw) -> Transcript {
    let rand_digest = key.transcript("pqveil/1/blind/rand").append("rand", rand).digest("digest");
    let mut transcript = Transcript::flawed(LAMBDA, "pqveil/1/blind/token", flaw);
    transcript.append("key", &key.digest).append("message", message).append("rand digest", &rand_digest);
    transcript
}

/// The serial and h, from the transcript after the first half.
pub fn serial_and_h(key: &PublicKey, transcript: &Transcript) -> (Vec<u8>, Vec<u8>) {
    (transcript.digest("serial"), transcript.output("target", key.params.mayo.m / 2))
}

/// What comes before the second half.
pub fn append_showing(transcript: &mut Transcript, rand: &[u8], context: &[u8]) {
    transcript.append("rand", rand).append("context", context);
}
