//! What all encodings share.

use crate::transcript::Transcript;

/// The second byte of a header.
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Kind {
    IssuerSecretKey = 1,
    IssuerPublicKey = 2,
    Request = 3,
    Response = 4,
    PendingCredential = 5,
    Credential = 6,
    Token = 7,
    SigningKey = 8,
    VerifyingKey = 9,
    Signature = 10,
    Ring = 11,
    RingSignature = 12,
    OprfKey = 13,
    OprfOpening = 16,
    OprfAcceptance = 17,
    OprfBatch = 18,
    PreimageProof = 20,
    CircuitProof = 21,
    HolderSecret = 27,
    LinkableSignature = 28,
}

/// The length of a header.
pub const HEADER_BYTES: usize = 3;

/// The header of a scheme that has only format 1.
pub fn header(kind: Kind, scheme: u8) -> Vec<u8> {
    header_in(1, kind, scheme)
}

/// The format's version, the kind and the scheme's number.
pub fn header_in(version: u8, kind: Kind, scheme: u8) -> Vec<u8> {
    vec![version, kind as u8, scheme]
}

/// A field of any length, after that length.
pub fn prefixed(field: &[u8]) -> Vec<u8> {
    [&(field.len() as u32).to_le_bytes(), field].concat()
}

/// A stored secret: `content`, then a checksum of it and of its `owner`.
pub fn seal(owner: &[u8], content: &[u8]) -> Vec<u8> {
    let mut transcript = Transcript::new(128, "pqveil/1/seal");
    [content, &transcript.append("owner", owner).append("content", content).output("checksum", 8)].concat()
}
