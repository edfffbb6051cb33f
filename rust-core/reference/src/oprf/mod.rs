//! The OPRF as its key's holder computes it, the framing of a session, and the attack on a trusting server.
//!
//! The weak PRF and the trusting protocol are Definition 3.1 and Figure 4 of *Improved Alternating-Moduli PRFs and
//! Post-Quantum Signatures*.

pub(crate) mod cases;
pub mod functions;
mod key;
pub mod key_recovery;
pub mod wire;

pub use key::{Key, Mode};
