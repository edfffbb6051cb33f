//! The framing of a session's messages, for parties that write their own.

use super::Mode;
use crate::format::{self, HEADER_BYTES, Kind};
use crate::transcript::Transcript;

/// What comes before a request's body: the header, a nonce or the session's id, a number and a count.
pub const REQUEST_HEAD_BYTES: usize = HEADER_BYTES + 32 + 4 + 4;
/// What comes before a response's body: the header, the request's digest and a nonce.
pub const RESPONSE_HEAD_BYTES: usize = HEADER_BYTES + 32 + 32;

/// The head of a request.
pub fn request_head(mode: Mode, kind: Kind, name: &[u8], number: u32, count: usize) -> Vec<u8> {
    [&format::header(kind, mode as u8), name, &number.to_le_bytes(), &(count as u32).to_le_bytes()].concat()
}

/// The head of the response to `request`.
pub fn response_head(mode: Mode, kind: Kind, request: &[u8], nonce: &[u8; 32]) -> Vec<u8> {
    [&format::header(kind, mode as u8)[..], &request_digest(request), nonce].concat()
}

/// The digest that a response names its request by.
pub fn request_digest(request: &[u8]) -> Vec<u8> {
    Transcript::new(128, "pqveil/1/oprf/request").append("request", request).digest("digest")
}

/// The id of the session that `acceptance` opens. Only its head is read.
pub fn session_id(acceptance: &[u8]) -> Vec<u8> {
    let (digest, nonce) = acceptance[HEADER_BYTES..RESPONSE_HEAD_BYTES].split_at(32);
    Transcript::new(128, "pqveil/1/oprf/run").append("request", digest).append("nonce", nonce).digest("run")
}

/// The salt of one use of a session's seeds.
pub fn salt(id: &[u8], purpose: &str, number: u32) -> Vec<u8> {
    let mut transcript = Transcript::new(128, "pqveil/1/oprf/session");
    transcript.append("id", id).append("number", &number.to_le_bytes()).digest(purpose)
}
