//! Credentials with hidden attributes that can be shown many times, and balances that can be spent with change.
//!
//! A credential is a preimage, under the issuer's oil-and-vinegar map, of one [keyed hash](pqveil_proofs::gadgets::keyed_hash)
//! of the holder's secret and attributes. The holder computes that target and proves it well formed, so a showing needs
//! no commitment or salt. A second hash on the same secret gives a pseudonym or a rate tag.
//!
//! The outline is that of the many-show token in Cloudflare Research's MoLE, and the proofs are those of *Concretely
//! Efficient Blind Signatures Based on VOLE-in-the-Head Proofs and the MAYO Trapdoor* (*PoMFRIT*). The layout, the
//! policies and the balance are our own, and have no written proof.

pub mod balance;
mod holder_secret;
mod issuer;
mod params;
mod policy;
mod public_key;
pub mod request;
mod schema;
pub mod showing;
mod state;

pub use holder_secret::{HolderScheme, HolderSecret};
pub use issuer::IssuerKey;
pub use params::Params;
pub use policy::Policy;
pub use public_key::IssuerPublicKey;
pub use schema::{Attribute, Schema, Type};
pub use state::HolderState;

use crate::blocks::tags::{TAG_BYTES, published, separator};

/// The length of a secret seed, and of the randomness for one proof.
pub const SEED_BYTES: usize = 32;
