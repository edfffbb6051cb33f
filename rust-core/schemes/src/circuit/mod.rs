//! Proofs about any Boolean circuit, by VOLE-in-the-head or by ZKB++.
//!
//! The proofs are [`pqveil_proofs::vole`] and [`pqveil_proofs::zkbpp`], which name their papers. In ZKB++ a digest of
//! the statement takes the place of Picnic's public key.

mod bristol;
mod netlist;
mod program;
mod proof;
mod statement;
mod values;

pub use bristol::{MAX_WIRES, compile};
pub use program::Program;
pub use proof::Backend;
pub use statement::Statement;
