//! The schemes: their parameters, keys, messages and roles.
//!
//! Randomness is always an argument, and nothing here does I/O.

pub mod blind;
pub mod circuit;
pub mod format;
pub mod kkw;
pub mod mayo;
pub mod oprf;
pub mod ot;
pub mod picnic;
pub mod preimage;
pub mod signature;

mod error;
pub use error::{Code, Error, Result};
