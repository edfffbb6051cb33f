//! An oblivious PRF in four modes, over one-shot queries or sessions.
//!
//! In all but the verifiable [`gold`], the client receives oblivious transfers, and the server then answers with what lets it compute
//! one value y for each input. In `aes` and `am` it chooses the 128 bits of its hashed input, and evaluates a
//! garbled function. In `trusted` the two evaluate the weak PRF on shares, which trusts the client.
//!
//! The last is the protocol of *Improved Alternating-Moduli PRFs and Post-Quantum Signatures*. Garbling the whole
//! function, so that a client may deviate, is our addition, and so is the hash that turns y into an output.

mod aes;
mod am;
mod answer;
mod client;
pub mod gold;
mod inputs;
mod key;
mod messages;
mod mode;
mod opening;
mod query;
mod server;
mod silent;
mod trusted;

pub use client::{ClientSession, connect, open};
pub use inputs::{Inputs, OUTPUT_BYTES};
pub use key::{Key, SEED_BYTES};
pub use messages::{Summary, summarize};
pub use mode::{AES, AM, AM_TRUSTED_CLIENT, GOLD, MAX_QUERY_INPUTS, Mode, ONE_ROUND_MODES, Protocol};
pub use query::{create_query, finalize, respond};
pub use server::ServerSession;
pub use silent::Transfers;
