//! The conservative blind signature of PoMFRIT (algorithm 1): the issuer inverts `H(H(r) ‖ salt)`.
//!
//! Issuance is here at every level, and tokens at level 1.

pub mod cheating;
mod issuance;
mod params;
mod token;

pub use issuance::{Claim, Witness};
pub use params::{RAIN_MAYO1_FAST, SCHEMES, SHAKE_MAYO1_FAST, Scheme};
pub use token::Part;
