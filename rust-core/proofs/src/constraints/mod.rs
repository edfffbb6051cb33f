//! Statements about committed bits, written once.
//!
//! A [`Statement`] allocates its rows and asserts its constraints in one function, which runs under each [`View`]: to
//! count the rows and find the degree, to fill and check the witness, to prove, and to verify.
//!
//! The proof is that of *QuickSilver: Efficient and Affordable Zero-Knowledge Proofs for Circuits and Polynomials over
//! Any Field* (Yang, Sarkar, Weng and Wang), in its polynomial form. A committed bit u has the key `V + u·Δ`. We divide
//! that by Δ, and write `u + V·y` with y = 1/Δ. Any formula on such terms is then a polynomial in y whose constant
//! coefficient is the formula's true value, so constraints of different degrees add up as they are. The verifier knows
//! y, and the prover the coefficients.
//!
//! Appendix B.2 of *Concretely Efficient Blind Signatures Based on VOLE-in-the-Head Proofs and the MAYO Trapdoor*
//! (*PoMFRIT*) has the same proof in Δ. There a sum raises its lower term by a power of Δ, which writing in y makes
//! unnecessary.

mod bits;
mod element;
mod system;
mod wires;

pub use bits::Bits;
pub use element::Element;
pub use system::{Constraints, View};
pub use wires::Wires;

use pqveil_primitives::fields::BinaryField;
use pqveil_primitives::secret::Secret;

/// What a proof proves.
///
/// The proof does not hash a statement's public values. **The scheme's transcript must bind each one first,** or a forger
/// can choose it once the challenges are known.
pub trait Statement<F: BinaryField> {
    /// Allocates the rows and asserts the constraints. Only the values of the witness may differ between calls.
    fn describe(&self, cs: &mut Constraints<F>);
}

impl<F: BinaryField, D: Fn(&mut Constraints<F>)> Statement<F> for D {
    fn describe(&self, cs: &mut Constraints<F>) {
        self(cs);
    }
}

/// What a statement asks of its proof.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    random_rows: usize,
    witness_rows: usize,
    constraints: usize,
    degree: usize,
    /// How many of the challenge's values could hide a false identity.
    bad_points: usize,
}

impl Layout {
    /// Counts a statement, which needs no witness for this.
    pub fn of<F: BinaryField>(statement: &dyn Statement<F>) -> Self {
        Constraints::count(statement)
    }

    /// The rows that keep their random values, in whole bytes. They come first.
    pub fn random_bytes(&self) -> usize {
        self.random_rows.div_ceil(8)
    }

    /// The rows that the prover chooses, in whole bytes.
    pub fn witness_bytes(&self) -> usize {
        self.witness_rows.div_ceil(8)
    }

    /// The highest degree of a constraint. No proof has less than 2.
    pub fn degree(&self) -> usize {
        self.degree.max(2)
    }

    /// The grinding that wins back what those bad points give a forger.
    pub fn relation_zero_bits(&self) -> u32 {
        self.bad_points.next_power_of_two().ilog2()
    }
}

/// The names of the constraints that a witness breaks, in the statement's order.
#[derive(Debug, PartialEq, Eq)]
pub struct Broken(pub Vec<&'static str>);

/// The witness that a statement computes beside these `random` rows, if it satisfies every constraint.
pub fn witness<F: BinaryField>(
    statement: &dyn Statement<F>,
    layout: &Layout,
    random: &[u8],
) -> Result<Secret<u8>, Broken> {
    Constraints::check(statement, layout, random, None)
}

/// Whether some other `witness` satisfies a statement.
pub fn check<F: BinaryField>(
    statement: &dyn Statement<F>,
    random: &[u8],
    witness: &[u8],
) -> Result<(), Broken> {
    Constraints::check(statement, &Layout::of(statement), random, Some(witness)).map(drop)
}

/// A statement without its constraints of one name: what a cheating prover proves, and hopes that a verifier checks.
pub fn omitting<F: BinaryField>(statement: &dyn Statement<F>, name: &'static str) -> impl Statement<F> {
    move |cs: &mut Constraints<F>| {
        cs.omit(name);
        statement.describe(cs);
    }
}
