//! Linkable ring signatures, as `docs/formats/linkable.md` states them.
//!
//! A public key and a tag are two values of the keyed hash on one secret k. A [`Statement`] says that a committed
//! selector picks that public key out of a [`Ring`].

pub(crate) mod cases;
pub mod cheating;
mod keys;
mod ring;
mod statement;

pub use keys::MemberKey;
pub use ring::{Ring, selector};
pub use statement::{Link, Statement};

use crate::seed_tree::Shape;

/// The scheme number of keys and of rings.
const KEY_SCHEME: u8 = 124;
/// The length of a tag, and of a public key without its header.
const HASH_BYTES: usize = 32;

/// A trade of size against time.
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Profile {
    pub id: u8,
    pub name: &'static str,
    pub shape: Shape,
}

/// Every profile, the default first.
pub const PROFILES: [Profile; 3] = [
    Profile { id: 125, name: "fast", shape: Shape { lambda: 128, tau: 15, depth: 8, w: 12, t_open: 108 } },
    Profile {
        id: 126,
        name: "balanced",
        shape: Shape { lambda: 128, tau: 12, depth: 10, w: 12, t_open: 112 },
    },
    Profile { id: 127, name: "short", shape: Shape { lambda: 128, tau: 10, depth: 12, w: 12, t_open: 112 } },
];
