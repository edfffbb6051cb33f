//! The one-more blind signature, Algorithm 2 of *Concretely Efficient Blind Signatures Based on VOLE-in-the-Head Proofs
//! and the MAYO Trapdoor* (*PoMFRIT*), with showings that are bound to a context.
//!
//! The holder commits to random rows r, hashes that commitment and its message to h, and asks the issuer for a
//! preimage s of t = h + r. A token proves knowledge of an s with T\*(s) = h + r.
//!
//! Targets and preimages are packed here, as they are on the wire.

pub(crate) mod cases;
pub mod cheating;
mod holder;
pub mod holder_key;
mod issuer;
mod params;
mod public_key;
pub(crate) mod relation;
mod statement;
pub(crate) mod steps;
pub(crate) mod trapdoors;
mod verifier;

pub use holder::Holder;
pub use issuer::IssuerKey;
pub(crate) use params::Row;
pub use params::{MAYO1_BALANCED, MAYO1_FAST, MAYO1_SHORT, MAYO3_FAST, MAYO5_FAST, Params, UOV_FAST};
pub use public_key::PublicKey;
pub use statement::{RAND_BYTES, TokenKind};
pub use verifier::{Showing, verify, verify_with_flaw};
