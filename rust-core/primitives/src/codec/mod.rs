//! Reading and writing bytes and text, without panics and with one spelling for each value.

pub mod bits;
pub mod fields;
mod reader;
pub mod text;

pub use reader::Reader;
