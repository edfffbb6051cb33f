//! Linkable ring signatures: a member of a ring gets one *tag* for each *scope*, such as a poll.
//!
//! A public key and a tag are two values of the [keyed hash](pqveil_proofs::gadgets::keyed_hash) on one secret. A
//! signature proves that, and that a committed selector picks the public key out of the ring. Its length is the same for
//! every ring, and it assumes only TurboSHAKE.
//!
//! The proof is the VOLE-in-the-head of [`pqveil_proofs::vole`]. The combination is our own, and has no written proof.

mod collector;
mod keys;
mod pass;
mod ring;
mod selector;
mod signature;

pub use collector::Collector;
pub use keys::{KeyScheme, MEMBER_BYTES, MemberKey, read_public_key};
pub use ring::{MAX_MEMBERS, PREFIX_BYTES, Ring, RingReader, SLAB_BYTES};
pub use signature::{Link, Profile, sign, verify};
