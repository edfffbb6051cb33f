//! Vectors, fields, Keccak, transcripts, encodings and secrets.
//!
//! Unless a function says that an argument is public, no branch and no address depends on it.
//!
//! A commitment, and a challenge in GF(2¹²⁸) that depends on it:
//!
//! ```
//! use pqveil_primitives::Level;
//! use pqveil_primitives::fields::{BinaryField, Gf128};
//! use pqveil_primitives::secret::{Secret, equal};
//! use pqveil_primitives::symmetric::Sponge;
//! use pqveil_primitives::transcript::Transcript;
//!
//! let opening = Secret::copy_of(b"wiped when it is dropped");
//! let commitment = Sponge::shake256().absorb(&opening).bytes(32);
//!
//! let mut transcript = Transcript::new(Level::One, "example 1");
//! transcript.append("commitment", &commitment);
//! let challenge = Gf128::sample(&mut transcript.output("challenge"));
//!
//! assert!(equal((challenge * challenge.inverse()).as_bytes(), Gf128::ONE.as_bytes()));
//! ```

pub mod boolean;
pub mod codec;
pub mod fields;
pub mod secret;
pub mod simd;
pub mod symmetric;
pub mod transcript;
mod unrolled;

mod level;
pub use level::Level;
