//! NIST's known-answer tests for signatures: regenerating their inputs, and reading and writing their files.

mod digests;
mod drbg;
mod entry;
mod files;

pub use digests::{OFFICIAL_MAYO_DIGESTS, sha256_hex};
pub use drbg::Drbg;
pub use entry::{Entry, entries, format_entry};
pub use files::{parse, read_vectors};
