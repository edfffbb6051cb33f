//! Digests that let a clone without the vector files check conformance.

use sha2::{Digest, Sha256};

/// For each round-3 set, the SHA-256 of entry 0 as [`format_entry`](super::format_entry) spells it.
/// Published by the MAYO team in PQCMayo/MAYO-C.
pub const OFFICIAL_MAYO_DIGESTS: [(&str, &str); 4] = [
    ("MAYO1", "860cb113d7f5d7c8cb34d8f2a4845eea3480d6a0add3c8aada3186061c9e1288"),
    ("MAYO2", "fd06cbf912ccf0d146760cb539149d536ac52c73192ad2fcd7957a3bc844cb69"),
    ("MAYO3", "c53b5f752f39b23b10d0e173f5853549e2e80716e0257633407871c9950b990f"),
    ("MAYO5", "4bfe37eca0e02b69c3c41da84023f414c9a5b54df104da0792cea54facbc6d94"),
];

/// The SHA-256 of `bytes` in lower-case hex.
pub fn sha256_hex(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}
