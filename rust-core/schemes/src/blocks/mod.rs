//! What the schemes are built from. A block knows no scheme's keys or messages.

pub mod format;
pub mod machine;
pub mod message;
pub mod ot;
pub mod trapdoor;

pub(crate) mod conversion;
pub(crate) mod members;
pub(crate) mod tags;
pub(crate) mod weak_prf;
