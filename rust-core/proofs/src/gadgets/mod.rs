//! Hash functions, comparisons and Boolean circuits, as parts of a statement.
//!
//! A gadget takes wires and gives wires. It commits to its own *trace*, and asserts under the name that it is given that
//! the trace follows from its input.

pub mod boolean;
pub mod integers;
mod keccak;
pub mod keyed_hash;
mod rain;
mod rounds;
mod shake;
mod sliced;

pub use rain::Rain;
pub use shake::Shake256;

use pqveil_primitives::fields::BinaryField;
use pqveil_primitives::secret::Secret;

use crate::constraints::{Bits, Constraints};

/// A hash function that can be proved.
pub trait HashGadget<F: BinaryField> {
    /// As much output as can be proved.
    fn digest(&self, input: &[u8]) -> Secret<u8>;

    /// The same, on wires. The input has whole bytes.
    fn constrain(&self, cs: &mut Constraints<F>, name: &'static str, input: &Bits<F>) -> Bits<F>;
}
