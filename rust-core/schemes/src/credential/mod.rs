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

use pqveil_primitives::Level;
use pqveil_primitives::secret::{Public, declassify};
use pqveil_primitives::transcript::Transcript;
use pqveil_proofs::gadgets::keyed_hash::{Layout, Separator};

/// The length of a secret seed, and of the randomness for one proof.
pub const SEED_BYTES: usize = 32;
/// The length of a holder id or a tag. A holder who found a collision could have two secrets behind one.
pub const TAG_BYTES: usize = 32;

/// What separates one use of the keyed hash from every other: a `label`, and the digest of some `fields`.
fn separator(layout: Layout, label: &[u8; 8], fields: &[&[u8]]) -> Separator {
    let mut transcript = Transcript::new(Level::One, "pqveil/1/credential/digest");
    transcript.append("label", label);
    fields.iter().for_each(|field| _ = transcript.append("field", field));
    let mut digest = [0; 32];
    transcript.output("digest").squeeze(&mut digest);
    Separator { layout, label: *label, digest }
}

/// The start of a hash that is about to be sent.
fn published(hash: &[u8], length: usize) -> Vec<u8> {
    let start = hash[..length].to_vec();
    declassify(&start[..], Public::Published);
    start
}
