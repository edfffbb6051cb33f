//! Blind tokens: an issuer signs a message that it never sees, and cannot link the token to the request.
//!
//! The [crate's example](crate) goes through every step. To take each token once, put a random nonce of 32 bytes in its
//! message, and record the serial that [`IssuerPublicKey::verify`] gives.

mod holder;
mod issuer_key;
mod public_key;
mod scheme;

pub use holder::{Credential, PendingCredential};
pub use issuer_key::IssuerKey;
pub use public_key::{IssuerPublicKey, Signed};
pub use scheme::Scheme;
