//! The conservative blind signature, Algorithm 1 of *Concretely Efficient Blind Signatures Based on VOLE-in-the-Head
//! Proofs and the MAYO Trapdoor* (*PoMFRIT*): the issuer inverts `H(H(r) ‖ salt)`.
//!
//! Issuance is here at every level, and tokens at level 1.

pub(crate) mod cases;
pub mod cheating;
mod issuance;
mod params;
mod token;

pub use issuance::{Claim, Witness};
pub use params::{RAIN_MAYO1_FAST, SCHEMES, SHAKE_MAYO1_FAST, Scheme};
pub use token::Part;
