//! RainHash in degree 2: section 7 and Figure 1 of *Concretely Efficient Blind Signatures Based on VOLE-in-the-Head
//! Proofs and the MAYO Trapdoor* (*PoMFRIT*).

use core::array::from_fn;

use pqveil_primitives::fields::{BinaryField, Gf128, Gf512};
use pqveil_primitives::secret::Secret;
use pqveil_primitives::symmetric::rain;

use super::HashGadget;
use crate::constraints::{Bits, Constraints, Element};

const STATE_BITS: usize = 8 * rain::BYTES;

/// RainHash. Its trace is each round's inverse y, and the check is `x·y = 1`, which no y passes if x is zero.
pub struct Rain;

/// A state, as an element of GF(2⁵¹²).
fn lift(cs: &Constraints<Gf128>, state: &Bits<Gf128>) -> Element<Gf512> {
    state.chunks(128).enumerate().fold(Element::constant(Gf512::default()), |sum, (place, bits)| {
        let placed =
            |coefficient| Gf512(from_fn(|i| if i == place { coefficient } else { Gf128::default() }));
        &sum ^ &cs.pack(&bits).map(placed)
    })
}

impl HashGadget<Gf128> for Rain {
    fn digest(&self, input: &[u8]) -> Secret<u8> {
        let mut digest = Secret::zeroed(0);
        Secret::build(rain::TRACE_BYTES, |trace| digest = rain::hash(input, trace));
        digest
    }

    fn constrain(&self, cs: &mut Constraints<Gf128>, name: &'static str, input: &Bits<Gf128>) -> Bits<Gf128> {
        assert!(input.length() == STATE_BITS, "lengths");
        let trace = || Secret::build(rain::TRACE_BYTES, |trace| drop(rain::hash(&input.packed(), trace)));
        let inverses = cs.witness(8 * rain::TRACE_BYTES, trace);
        let one = Element::constant(Gf512(from_fn(|i| if i == 0 { Gf128::ONE } else { Gf128::default() })));
        let mut state = input.slice(0..STATE_BITS);
        for (round, inverse) in rain::ROUNDS.iter().zip(inverses.chunks(STATE_BITS)) {
            let product = &lift(cs, &(state ^ &cs.public(&round.constant))) * &lift(cs, &inverse);
            let error = &product ^ &one;
            (0..4).for_each(|place| {
                cs.assert_zero(name, &error.map(|Gf512(coefficients)| coefficients[place]))
            });
            state = inverse.mapped_by(&round.matrix);
        }
        state ^ input
    }
}
