//! Keccak and its sponges, for one message at a time or two side by side; RainHash; and LowMC.

mod keccak;
pub mod lowmc;
mod pair;
pub mod rain;
mod shake_each;
mod sponge;

pub use keccak::{Keccak, Lane, OFFSETS, ROUND_CONSTANTS};
pub use pair::{BATCH, Label, PairHasher, PairOutput, PairSponge};
pub use shake_each::shake_each;
pub use sponge::Sponge;
