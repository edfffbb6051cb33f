//! Proofs about any Boolean circuit, by VOLE-in-the-head or by ZKB++.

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
