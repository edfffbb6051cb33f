//! The KKW signature on the (2,3) one-way function: section 7.1 and Figure 3 of the draft of *Symmetric Cryptography
//! from Alternating Moduli*, as `docs/formats/kkw.md` defines it.

pub(crate) mod cases;
mod challenge;
pub mod cheating;
mod function;
mod instance;
mod keys;
mod merkle;
mod prover;
mod set;
mod statement;
mod verifier;

pub use keys::{PublicKey, SecretKey};
pub use prover::{hedge, sign};
pub use set::{FAST_1, FAST_5, SETS, SHORT_1, Set};
pub use statement::Statement;
pub use verifier::{verify, verify_with_flaw};
