#![doc = include_str!("../README.md")]

pub mod blind;
pub mod credential;
pub mod privacy_pass;

mod error;
mod secret;

pub use error::{Error, Result};
pub use pqveil_primitives::simd::Backend;
pub use pqveil_schemes::Code;
pub use secret::{SecretBytes, SecretText};
