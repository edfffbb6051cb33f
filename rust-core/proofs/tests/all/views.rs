//! One witness under every view of a statement, on ideal VOLEs.

use pqveil_primitives::fields::BinaryField;
use pqveil_primitives::secret::bit_mask;
use pqveil_primitives::symmetric::Sponge;
use pqveil_proofs::constraints::{self, Constraints, Layout, Statement};
use pqveil_reference::rng::Rng;

fn random<F: BinaryField>(rng: &mut Rng) -> F {
    F::from_bytes(&rng.bytes(F::LEVEL.bytes()))
}

fn evaluate<F: BinaryField>(statement: &dyn Statement<F>, witness: &[u8], v: &[F], delta: F) -> F {
    let keys: Vec<F> =
        v.iter().enumerate().map(|(row, &v)| v ^ delta.masked(bit_mask(witness, row))).collect();
    Constraints::evaluate(statement, &Layout::of(statement), delta, &keys, Sponge::shake256())
}

/// Whether a witness satisfies a statement, on which the checking back end and the verifier's must agree.
pub fn holds<F: BinaryField>(statement: &dyn Statement<F>, witness: &[u8]) -> bool {
    // With V = 0 only the top coefficient is left.
    let top = evaluate(statement, witness, &vec![F::default(); 8 * witness.len()], random(&mut Rng::new(0)));
    let is_zero = top.as_bytes() == F::default().as_bytes();
    assert_eq!(constraints::check(statement, &[], witness).is_ok(), is_zero);
    is_zero
}

/// Gives the witness of a true statement, having checked the prover's polynomial against the verifier's value.
pub fn agreed_witness<F: BinaryField>(statement: &dyn Statement<F>) -> Vec<u8> {
    let (layout, rng) = (Layout::of(statement), &mut Rng::new(1));
    let witness = constraints::witness(statement, &layout, &[]).unwrap();
    assert!(holds(statement, &witness));
    let (v, delta): (Vec<F>, F) = ((0..8 * witness.len()).map(|_| random(rng)).collect(), random(rng));
    let coefficients = Constraints::coefficients(statement, &layout, &witness, &v, Sponge::shake256());
    assert_eq!(
        F::horner(&coefficients, delta).as_bytes(),
        evaluate(statement, &witness, &v, delta).as_bytes()
    );
    witness.to_vec()
}
