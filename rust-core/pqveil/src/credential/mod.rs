//! Credentials with hidden attributes. Each showing proves a verifier's policy, and can be linked to no other.
//!
//! ```
//! use pqveil::credential::{Attributes, Date, HolderSecret, IssuerKey, Policy, Schema, Scheme, Type};
//!
//! let schema = Schema::new().with("born", Type::Date).with("plan", Type::choices(["basic", "plus"]));
//! let issuer = IssuerKey::generate(Scheme::default(), "id.example", &schema)?;
//! let key = issuer.public_key();
//!
//! let attributes = Attributes::new().with("born", Date::new(2000, 2, 29)?).with("plan", "plus");
//! let pending = key.request(&mut HolderSecret::generate()?, &attributes, b"")?; // holder
//! // The issuer keeps a person's first holder id, and expects the same one from then on.
//! let holder_id = key.holder_id(pending.request())?;
//! let response = issuer.issue(pending.request(), &attributes, &holder_id, b"")?;
//! let credential = pending.finalize(&response)?; // holder
//!
//! let policy = Policy::new().at_most("born", Date::new(2008, 12, 30)?).disclose("plan"); // verifier
//! let showing = credential.show(&policy, b"a nonce of the verifier's")?; // holder
//! key.verify(&showing, &policy, b"a nonce of the verifier's")?; // verifier
//! assert_eq!(showing.disclosed, Attributes::new().with("plan", "plus"));
//! # Ok::<(), pqveil::Error>(())
//! ```

mod date;
mod holder;
mod issuer_key;
mod policy;
mod public_key;
mod schema;
mod values;

pub use date::Date;
pub use holder::{Credential, HolderSecret, PendingCredential};
pub use issuer_key::{IssuerKey, Scheme};
pub use policy::Policy;
pub use public_key::{IssuerPublicKey, Showing};
pub use schema::{Schema, Type};
pub use values::{Attributes, Value};

use pqveil_primitives::codec::fields;

use crate::{Code, Error, Result};

/// An error about an attribute. Its name may be a stranger's, so it is cut short and escaped. No value is ever quoted.
fn attribute_error(code: Code, name: &str, problem: &str) -> Error {
    Error::new(code, format!("The attribute {:?} {problem}", name.chars().take(64).collect::<String>()))
}

/// A name, a choice or a scope, after its length. JavaScript would drop a leading byte order mark, and so change it.
fn label(what: &str, text: &str, longest: usize) -> Result<Vec<u8>> {
    if (1..=longest).contains(&text.len()) && !text.starts_with('\u{feff}') && !text.contains('\0') {
        return Ok(fields::join(&[text.as_bytes()]).to_vec());
    }
    Err(Error::invalid(format!("{what} must have 1 to {longest} bytes, with no NUL or byte order mark.")))
}
