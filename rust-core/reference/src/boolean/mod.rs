//! Proofs about Boolean circuits, by VOLE-in-the-head and by ZKB++.

mod bristol;
pub(crate) mod cases;
pub mod cheating;
mod statement;
mod with_vole;
mod with_zkbpp;

pub use bristol::{Bristol, Gate};
pub use statement::{Statement, value_bytes};
pub use with_vole::{FAST, Part, Profile, SHORT};
