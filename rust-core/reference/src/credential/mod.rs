//! Many-show credentials and balances, as `docs/formats/credentials.md` states them.
//!
//! A credential is a preimage s, under the issuer's map P, of the target `t = F(k, a)`. Each kind of proof is a
//! [`Statement`], and a [`Claim`] says one under a key and in a context.

mod balance;
pub(crate) mod cases;
pub mod cheating;
mod claim;
pub mod examples;
mod holder;
mod integers;
mod keys;
mod policy;
mod request;
mod schema;
mod showing;

pub use balance::{Purchase, Spend};
pub use claim::{Claim, Statement};
pub use holder::{HolderSecret, Holding};
pub use keys::{BALANCE_FAST, IssuerKey, PublicKey, Scheme, UOV_BALANCED, UOV_FAST};
pub use policy::{Conditions, Policy, Tag};
pub use request::Request;
pub use schema::{Schema, Type, Value};
pub use showing::Showing;

use crate::flaw::Flaw;
use crate::keyed_hash::{Layout, Separator};
use crate::transcript::Transcript;
use crate::vole::LAMBDA;

const TARGET_BYTES: usize = 36;
const PREIMAGE_BYTES: usize = 90;
/// The length of a holder id too.
const TAG_BYTES: usize = 32;

/// The fields' names are not hashed. They are there for a `flaw` to drop one.
fn separator(layout: Layout, label: &[u8; 8], fields: &[(&str, &[u8])], flaw: Flaw) -> Separator {
    let mut transcript = Transcript::new(LAMBDA, "pqveil/1/credential/digest");
    transcript.append("label", label);
    for (_, field) in fields.iter().filter(|(name, _)| flaw.binds(name)) {
        transcript.append("field", field);
    }
    Separator { layout, label: *label, digest: transcript.digest("digest") }
}
