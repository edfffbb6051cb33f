//! The blind signatures of PoMFRIT, with showings that are bound to a context.
//!
//! In both constructions the issuer returns a preimage under MAYO's map, and a token proves knowledge of it. They
//! differ in what is inverted: whatever the holder sends in [`OneMore`], the issuer's own hash in [`Conservative`].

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
pub use holder::{REQUEST_SEED_BYTES, finalize, request, show};
pub use issuer::{ISSUER_SEED_BYTES, IssuerKey};
pub use one_more::OneMore;
pub use params::{Construction, Params};
pub use protocol::{Protocol, Protocols, Showing, Signed, any_protocol, serial, trace};
pub use public_key::IssuerPublicKey;
pub use state::{HolderState, Stage};
pub use token_kind::{Purpose, TokenKind};
