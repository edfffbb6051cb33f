//! The KKW signature on the (2,3) one-way function, after Dinur et al. Experimental: level 1 has no margin.

mod function;
mod keys;
mod protocol;
mod set;

pub use keys::{DIGEST_BYTES, SigningKey, VerifyingKey};
pub use set::Set;
