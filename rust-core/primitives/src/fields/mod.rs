//! Finite fields: GF(3) and GF(16) in vectors, the large binary fields that proofs run in, and one large prime field.

mod binary;
mod bit_matrix;
mod clmul;
mod column_matrix;
mod fp384;
mod gf128;
pub mod gf16;
mod gf16_matrix;
pub mod gf3;
mod gf512;
mod public_matrix;
mod sliced;
mod wide;

pub use binary::BinaryField;
pub use bit_matrix::BitMatrix;
pub use column_matrix::ColumnMatrix;
pub use fp384::{Fp384, ProductSum};
pub use gf16_matrix::Multipliers;
pub use gf128::Gf128;
pub use gf512::Gf512;
pub use public_matrix::PublicMatrix;
pub use sliced::Slicer;
pub use wide::{Gf192, Gf256};
