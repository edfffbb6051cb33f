//! Knowledge of a preimage under the whipped map, as part of a statement. *PoMFRIT* checks the map's m equations. We
//! check one polynomial identity at a random point, which takes far fewer products.

use pqveil_primitives::fields::BinaryField;
use pqveil_primitives::secret::{Secret, equal_bit};
use pqveil_proofs::constraints::{Bits, Constraints, Element, View, Wires};

use super::identity::{Identity, committed_value};
use super::{Image, PublicMap};

/// A committed s, with the quotient that lets `T*(s) = t` be checked at one point.
#[must_use = "nothing is asserted of s until it is given a target"]
pub struct Preimage<'a, F: BinaryField> {
    map: &'a PublicMap,
    /// s, then the quotient.
    rows: Bits<F>,
    alpha: Option<F>,
    /// What s really maps to, in the view that checks the witness.
    image: Option<Image>,
}

impl<'a, F: BinaryField> Preimage<'a, F> {
    /// Commits to a packed `s`, which the verifier leaves empty.
    pub fn commit(cs: &mut Constraints<F>, map: &'a PublicMap, s: &[u8]) -> Self {
        let params = map.params();
        let s = cs.witness(8 * params.preimage_bytes(), || s);
        let image = matches!(cs.view(), View::Values).then(|| map.evaluate(&s.packed()));
        let quotient = || &image.as_ref().expect("a view with values").quotient[..];
        let rows = s.then(&cs.witness(8 * params.quotient_length().div_ceil(2), quotient));
        Self { map, rows, alpha: cs.random_point(params.m + params.quotient_length()), image }
    }

    /// Asserts that `T*(s)` is `target`, in degree 2.
    pub fn assert_maps_to(self, cs: &mut Constraints<F>, name: &'static str, target: &Bits<F>) {
        let difference = self.difference(cs, target);
        cs.assert_identity(name, &difference);
    }

    /// Asserts that `T*(s)` is the start of `target`, in the degree of that.
    pub fn assert_maps_to_wires(self, cs: &mut Constraints<F>, name: &'static str, target: &Wires<F>) {
        let (length, alpha) = (8 * self.map.params().target_bytes(), self.alpha);
        // The identity is linear in the target, which can so be added afterwards. A view without α has its value.
        let known = if self.image.is_some() { target.packed(length) } else { Secret::zeroed(length / 8) };
        let at_alpha = |terms: &[F]| alpha.map_or(F::default(), |alpha| committed_value(terms, alpha));
        let difference = &self.difference(cs, &cs.public(&known)) ^ &target.image(0..length, &at_alpha);
        cs.assert_identity(name, &difference);
    }

    /// Zero if `T*(s)` is `target`.
    fn difference(self, cs: &Constraints<F>, target: &Bits<F>) -> Element<F> {
        let Self { map, rows, alpha, image } = self;
        assert!(target.length() == 8 * map.params().target_bytes(), "lengths");
        let mut terms = Secret::zeroed(if let View::Polynomials = cs.view() { 3 } else { 1 });
        if let Some(Image { value, quotient }) = image {
            let claimed =
                Secret::concat(&[&rows.packed()[map.params().preimage_bytes()..], &target.packed()]);
            terms[0] = F::from_bytes(&[1 ^ equal_bit(&claimed, &Secret::concat(&[&quotient, &value]))]);
        } else if let Some(alpha) = alpha {
            let identity = Identity::new(map, alpha);
            let target_key = committed_value(target.keys(), alpha);
            match cs.view() {
                View::Point { delta, y } => {
                    terms[0] = identity.evaluate(delta, rows.keys(), target_key) * y * y
                }
                _ => {
                    [terms[2], terms[1]] = identity.low_coefficients(&rows.packed(), rows.keys(), target_key)
                }
            }
        }
        Element::from_terms(2, &terms)
    }
}
