//! The trapdoor of *MAYO: Practical Post-Quantum Signatures from Oil-and-Vinegar Maps* (Beullens), in round 3: what
//! blind signatures invert, and the standard signature on top of it.
//!
//! The whipped map is `T*(s) = Σ z^ℓ(i,j) · s_iᵀ P s_j mod f(z)`. Everything runs in constant time in keys and
//! in preimages.
//!
//! Sections 3.2 and 3.3 of *Concretely Efficient Blind Signatures Based on VOLE-in-the-Head Proofs and the MAYO
//! Trapdoor* (*PoMFRIT*) describe it in round 2, with TrapGen, Eval and SPre. Its matrices E(i, j) are the products
//! with z^ℓ(i,j) here.

mod gadget;
mod identity;
pub mod keystream;
mod map;
mod params;
mod secret_key;
mod solve;
pub mod standard;
mod whip;

pub use gadget::Preimage;
pub use map::{Image, PublicMap};
pub use params::{MAYO1, MAYO2, MAYO3, MAYO5, Params, UOV};
pub use secret_key::Trapdoor;
