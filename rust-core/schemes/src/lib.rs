//! The schemes: their parameters, keys, messages and roles.
//!
//! Each module is one scheme, but for [`blocks`], which holds what they share. Randomness is always an argument, and nothing here does I/O.

pub mod blind;
pub mod blocks;
pub mod circuit;
pub mod kkw;
pub mod mayo;
pub mod mpc;
pub mod oprf;
pub mod picnic;
pub mod preimage;
pub mod signature;
pub mod threshold;

mod error;
pub use error::{Code, Error, Result};
