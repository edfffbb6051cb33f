//! Signatures and ring signatures from the alternating-moduli one-way function: section 5 and Figure 8 of *Improved
//! Alternating-Moduli PRFs and Post-Quantum Signatures*. The ring's proof is our own.
//!
//! Bits, like trits, take one byte each until they are encoded.

pub(crate) mod cases;
pub mod cheating;

mod function;
mod keys;
mod profile;
mod prover;
mod repetition;
mod shares;
mod statement;
mod vector;
mod verifier;

pub use function::{AM1, AM2, FUNCTIONS, Function};
pub use keys::{SecretKey, Signers};
pub use profile::{BALANCED, FAST, PROFILES, Profile, SHORT};
pub use prover::{hedge, sign};
pub use statement::Statement;
pub use verifier::{verify, verify_with_flaw};

const LAMBDA: usize = 128;
