//! The one-more blind signature of PoMFRIT (algorithm 2), with showings that are bound to a context.
//!
//! The holder commits to random rows r and hashes that commitment, with its message, to h. It asks the issuer
//! for a preimage s of `t = h + r`, which r hides perfectly. A token proves knowledge of s with `T*(s) = h + r`.

mod holder;
mod issuer;
mod params;
mod public_key;
mod state;
mod statement;
mod verifier;

pub use holder::{REQUEST_SEED_BYTES, finalize, request, show};
pub use issuer::{ISSUER_SEED_BYTES, IssuerKey};
pub use params::{MAYO1_BALANCED, MAYO1_FAST, MAYO1_SHORT, Params, UOV_FAST};
pub use public_key::IssuerPublicKey;
pub use state::{HolderState, Stage};
pub use verifier::{Showing, serial, trace};
