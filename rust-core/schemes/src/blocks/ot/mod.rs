//! Random oblivious transfer, with no dealer: [`base`] transfers from ML-KEM, their [`extension`], and [`silent`] ones.
//!
//! The sender of transfer i gets two 128-bit *pads*, at 2i and 2i + 1 of a slice. The receiver gets the one that
//! bit i of its choices names, and learns nothing of the other. A cheating party can bias its own pads.

pub mod base;
pub mod extension;
mod polynomials;
pub(crate) mod punctured;
pub mod silent;

/// The transfers in one run of the base protocol, which is also what an extension starts from.
pub const BASE_TRANSFERS: usize = 128;
