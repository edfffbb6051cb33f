//! Picnic (specification v3.0): a ZKB++ proof of the LowMC key that takes a public plaintext to a public ciphertext.

mod keys;
mod set;

pub use keys::{SigningKey, VerifyingKey};
pub use set::Set;
