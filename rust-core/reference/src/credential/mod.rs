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

use crate::keyed_hash::separator;

const TARGET_BYTES: usize = 36;
const PREIMAGE_BYTES: usize = 90;
/// The length of a holder id too.
const TAG_BYTES: usize = 32;
