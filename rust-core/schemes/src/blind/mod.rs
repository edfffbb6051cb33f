//! The blind signatures of *Concretely Efficient Blind Signatures Based on VOLE-in-the-Head Proofs and the MAYO
//! Trapdoor* (*PoMFRIT*), with showings that are bound to a context.
//!
//! In both constructions the issuer returns a preimage under MAYO's map, and a token proves knowledge of it. They
//! differ in what is inverted: whatever the holder sends in [`OneMore`], the issuer's own hash in [`Conservative`].
//!
//! They are its Algorithms 2 and 1. Our *issuer* is its signer, our *holder* its user, and a *token* its signature. We
//! add contexts, holder keys, tracing and metadata, and use the map of MAYO's round 3 with larger dimensions.

mod conservative;
mod holder;
mod issuer;
mod one_more;
mod params;
mod protocol;
mod public_key;
mod state;
mod target;
mod token_kind;
mod trapdoors;

pub use conservative::{Conservative, RainHashes, ShakeHashes};
pub use holder::{
    EarlierWork, REQUEST_SEED_BYTES, finalize, prepare, request, request_with, show, show_with,
};
pub use issuer::{ISSUER_SEED_BYTES, IssuerKey};
pub use one_more::OneMore;
pub use params::{Construction, Params};
pub use protocol::{Protocol, Protocols, Showing, Signed, any_protocol, serial, trace};
pub use public_key::IssuerPublicKey;
pub use state::{HolderState, Stage};
pub use token_kind::{Purpose, TokenKind};
