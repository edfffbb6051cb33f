//! Slow, plain versions that read like the papers: test oracles, never shipped.
//!
//! This crate shares no code with the fast crates, so agreement between the two means something.
//! Nothing here runs in constant time, and arguments of the wrong shape panic unless a function says
//! otherwise.

pub mod bit_matrix;
pub mod bits;
pub mod blind;
pub mod boolean;
pub mod circuit;
pub mod conservative;
pub mod flaw;
pub mod format;
pub mod gf128;
pub mod gf16;
pub mod gf3;
pub mod gf3_pow49;
pub mod gf512;
pub mod grinding;
pub mod hash;
pub mod kat;
pub mod keccak;
pub mod kkw;
pub mod lowmc;
pub mod mayo;
pub mod opening;
pub mod oprf;
pub mod ot;
pub mod picnic;
pub mod preimage;
pub mod rain;
pub mod rng;
pub mod seed_tree;
pub mod sign;
pub mod transcript;
pub mod trit_sampler;
pub mod vole;
pub mod wide;
pub mod zkbpp;
