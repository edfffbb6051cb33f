//! The signature scheme of *MAYO: Practical Post-Quantum Signatures from Oil-and-Vinegar Maps* (Beullens), in rounds 2
//! and 3 of the MAYO team's specification.
//!
//! The public key is a quadratic map P from GF(16)ⁿ to GF(16)ᵐ that vanishes on a secret space of
//! dimension o, the oil space. A signature is a salt and k vectors s = (s₀, s₁, …) that solve
//! T\*(s) + Λ(s) = t. T\* is [`PublicMap::whipped`]; the target t and the linear term Λ (zero in
//! round 2) come from hashing the message with the salt.
//!
//! Vectors hold one element in each byte. A vector of m elements is also a polynomial in z, constant
//! coefficient first.

pub(crate) mod cases;
pub mod cheating;
mod equation;
mod keys;
pub(crate) mod linear_system;
mod params;
mod public_map;
mod signature;
mod symmetric;
mod trapdoor;

pub use keys::{keygen, oil_matrix};
pub use params::{MAYO1, MAYO2, MAYO3, MAYO5, Params, ROUND2_MAYO1, ROUND2_MAYO3, ROUND2_MAYO5};
pub use public_map::PublicMap;
pub use signature::{sign, sign_counting_attempts, sign_digest, verify, verify_digest};
pub use trapdoor::Trapdoor;
