//! The OPRF as its key's holder computes it, the framing of a session, and the attack on a trusting server.

pub mod functions;
mod key;
pub mod key_recovery;
pub mod wire;

pub use key::{Key, Mode};
