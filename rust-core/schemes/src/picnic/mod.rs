//! Picnic (specification v3.0): a ZKB++ proof of the LowMC key that takes a public plaintext to a public ciphertext.
//!
//! This is Scheme 2 of *Post-Quantum Zero-Knowledge and Signatures from Symmetric-Key Primitives*. The `fs` sets are
//! its Fish (section 4), and the `ur` sets its Picnic (section 5). Signing can also be hedged with a randomizer, which
//! verifiers do not notice.

mod keys;
mod set;

pub use keys::{SigningKey, VerifyingKey};
pub use set::Set;
