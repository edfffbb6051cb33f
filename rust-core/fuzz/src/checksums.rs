//! Puts right the checksums of docs/formats.md, which no fuzzer would guess.

use base64ct::{Base64UrlUnpadded, Encoding};
use pqveil_primitives::Level;
use pqveil_primitives::transcript::Transcript;
use pqveil_schemes::blocks::format::{CHECKSUM_BYTES, seal};

/// A stored secret that has no owner, under a fresh checksum.
pub fn reseal(bytes: &[u8]) -> Vec<u8> {
    reseal_for(&[], bytes)
}

/// A stored secret of this `owner`, under a fresh checksum.
pub fn reseal_for(owner: &[u8], bytes: &[u8]) -> Vec<u8> {
    seal(owner, &[&bytes[..bytes.len().saturating_sub(CHECKSUM_BYTES)]]).to_vec()
}

/// Text forms, one to a line, each with a fresh checksum after its last colon.
pub fn mend_text(text: &[u8]) -> Vec<u8> {
    let mend = |line: &[u8]| {
        let Some(colon) = line.iter().rposition(|&byte| byte == b':') else { return line.to_vec() };
        let body = &line[..=colon];
        let mut transcript = Transcript::new(Level::One, "pqveil/1/text");
        let checksum = transcript.append("text", body).output("checksum").bytes(6);
        [body, Base64UrlUnpadded::encode_string(&checksum).as_bytes()].concat()
    };
    text.split(|&byte| byte == b'\n').map(mend).collect::<Vec<_>>().join(&b'\n')
}
