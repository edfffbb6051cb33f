//! MAYO, round 3: the trapdoor that blind signatures use, and the standard signature on top of it.
//!
//! The whipped map is `T*(s) = Σ z^ℓ(i,j) · s_iᵀ P s_j mod f(z)`. Everything runs in constant time in keys and
//! in preimages.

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
pub use params::{MAYO1, MAYO2, MAYO3, MAYO5, Params};
pub use secret_key::Trapdoor;
