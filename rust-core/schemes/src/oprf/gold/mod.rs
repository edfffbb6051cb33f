//! The verifiable mode: the PRF y = (k + x)^g of *Gold OPRF* (Yang et al., ePrint 2024/1955), with its protocol against
//! cheating on both sides. The public key, the 48-bit Δ and the hashed challenges are our additions.
//!
//! A batch has three round trips, and only the last depends on the inputs:
//!
//! 1. One `vole` gives the server vᵢ = cᵢ + aᵢ·k, where the client knows aᵢ and cᵢ. With a second, the other way, the server
//!    commits to k, to each vᵢ, and to a chain of 16th powers for each, which ends in a mask rᵢ with rᵢ^g = 1.
//! 2. It proves the chains, that it committed to the right vᵢ, and that k belongs to the public key.
//! 3. The client sends mᵢ = aᵢ·xᵢ − cᵢ, and gets zᵢ = rᵢ·aᵢ·(k + xᵢ) with a proof. Then yᵢ = (zᵢ/aᵢ)^g.

mod client;
pub(super) mod messages;
mod preparation;
pub(super) mod prf;
mod relation;
mod server;
mod tapes;
mod vole;

use pqveil_primitives::codec::fields;

pub use client::{ClientSession, connect, open};
pub use preparation::finalize;
pub use prf::{public_key, read_public_key};
pub use server::ServerSession;

use super::GOLD;
use crate::blocks::format::Scheme;

/// The transfers that the server receives for each batch.
pub(super) const SERVER_TRANSFERS: usize = 8 * vole::A.digit_bytes();

/// Whether a client's state, of any step, is of this mode. Each begins with a header.
pub fn is_own_state(state: &[u8]) -> bool {
    let [header] = fields::split(state);
    header.last() == Some(&GOLD.id())
}
