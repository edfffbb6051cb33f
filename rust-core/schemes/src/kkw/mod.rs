//! The KKW signature on the (2,3) one-way function: section 7.1 and Figure 3 of the draft of *Symmetric Cryptography
//! from Alternating Moduli* (Dinur and others). Experimental: its sets fall short of their levels.
//!
//! [`pqveil_proofs::kkw`] has the proof, and says where that departs.

mod function;
mod keys;
mod protocol;
mod set;

pub use keys::{DIGEST_BYTES, SigningKey, VerifyingKey};
pub use set::Set;
