//! Slow, plain versions that read like each scheme's description: test oracles, never shipped.
//!
//! This crate shares no code with the fast crates, so agreement between the two means something.
//! Nothing here runs in constant time, and arguments of the wrong shape panic unless a function says
//! otherwise.
//!
//! A scheme's module names its paper, and departs from it exactly as the shipped one does. Here is a MAYO signature:
//!
//! ```
//! use pqveil_reference::mayo::{self, MAYO1};
//! use pqveil_reference::rng::Rng;
//!
//! let mut rng = Rng::new(1);
//! let (seed, randomizer) = (rng.bytes(MAYO1.salt_bytes), rng.bytes(MAYO1.salt_bytes));
//! let public_key = mayo::keygen(&MAYO1, &seed);
//! let signature = mayo::sign(&MAYO1, &seed, b"message", &randomizer);
//!
//! assert!(mayo::verify(&MAYO1, &public_key, b"message", &signature));
//! assert!(!mayo::verify(&MAYO1, &public_key, b"another", &signature));
//! ```

pub mod bit_matrix;
pub mod bits;
#[cfg(feature = "schemes")]
pub mod blind;
#[cfg(feature = "schemes")]
pub mod boolean;
pub mod circuit;
#[cfg(feature = "schemes")]
pub mod conservative;
pub mod constraints;
#[cfg(feature = "schemes")]
pub mod credential;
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
pub mod keyed_hash;
#[cfg(feature = "schemes")]
pub mod kkw;
#[cfg(feature = "schemes")]
mod line;
#[cfg(feature = "schemes")]
pub mod linkable;
pub mod lowmc;
#[cfg(feature = "schemes")]
pub mod mayo;
pub mod opening;
#[cfg(feature = "schemes")]
pub mod oprf;
#[cfg(feature = "schemes")]
pub mod ot;
#[cfg(feature = "schemes")]
pub mod picnic;
#[cfg(feature = "schemes")]
pub mod preimage;
pub mod rain;
pub mod rng;
pub mod seed_tree;
#[cfg(feature = "schemes")]
pub mod sign;
pub mod transcript;
pub mod trit_sampler;
pub mod vole;
pub mod wide;
pub mod zkbpp;

/// The subcommands of `pqveil-cases`. Each prints a scheme's honest and cheating cases, or one token's steps.
#[cfg(feature = "schemes")]
pub const CASES: &[(&str, fn())] = &[
    ("blind", blind::cases::print),
    ("blind-steps", blind::steps::print),
    ("circuit", boolean::cases::print),
    ("conservative", conservative::cases::print),
    ("credential", credential::cases::print),
    ("kkw", kkw::cases::print),
    ("linkable", linkable::cases::print),
    ("mayo", mayo::cases::print),
    ("oprf", oprf::cases::print),
    ("picnic", picnic::cases::print),
    ("sign", sign::cases::print),
];
