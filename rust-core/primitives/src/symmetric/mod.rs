//! Keccak, and the sponges built on it: one message at a time, or two side by side.

mod keccak;
mod pair;
pub mod rain;
mod sponge;

pub use keccak::{Keccak, Lane, OFFSETS, ROUND_CONSTANTS};
pub use pair::{Label, PairHasher, PairOutput, PairSponge};
pub use sponge::Sponge;
