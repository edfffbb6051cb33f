//! What a statement talks to, and the four ways of running one.
//!
//! Constraints are summed under random weights and checked once, as under "Amortizing Assert gates" in appendix B.2 of
//! *PoMFRIT*.

use core::ops::{Deref, Range};

use pqveil_primitives::codec::bits;
use pqveil_primitives::fields::BinaryField;
use pqveil_primitives::secret::{Public, Secret, bit_mask, declassify_is_zero, equal_bit};
use pqveil_primitives::symmetric::Sponge;

use super::{Bits, Broken, Element, Layout, Statement, Wires};

/// What wires carry in one run of a statement. Only a gadget's kernel needs to ask.
#[derive(Clone, Copy)]
pub enum View<F> {
    /// Nothing: the run counts rows and finds the degree.
    Count,
    /// True values: the run fills the witness, or checks one.
    Values,
    /// The prover's: true values and each row's V, which make polynomials in y.
    Polynomials,
    /// The verifier's: keys, which give those polynomials at one point.
    Point {
        /// The last challenge. It is never zero.
        delta: F,
        /// The inverse of Δ, at which the wires' polynomials are evaluated.
        y: F,
    },
}

/// One run of a statement.
pub struct Constraints<'a, F: BinaryField> {
    view: View<F>,
    /// What the statement has asked for so far.
    used: Layout,
    first_witness_row: usize,
    /// The packed values of the random rows and of the witness.
    values: Secret<u8>,
    is_filling_witness: bool,
    keys: &'a [F],
    challenge: Sponge,
    /// The constraints so far, each times its weight.
    sum: Element<F>,
    has_unweighted: bool,
    /// For each run of constraints of one name, 1 if they all hold.
    verdicts: Vec<(&'static str, u8)>,
    omitted: Option<&'static str>,
}

/// What statements and gadgets use.
impl<F: BinaryField> Constraints<'_, F> {
    /// What wires carry in this run.
    pub fn view(&self) -> View<F> {
        self.view
    }

    /// Commits to `length` bits. `value` gives them packed, and is called only where the witness is filled.
    pub fn witness<B: Deref<Target = [u8]>>(&mut self, length: usize, value: impl FnOnce() -> B) -> Bits<F> {
        let start = self.first_witness_row + self.used.witness_rows;
        self.used.witness_rows += length;
        if self.is_filling_witness {
            self.fill(start, length, &value());
        }
        self.rows(start..start + length)
    }

    /// Bits that keep the random values of the proof's first half. No field of a proof can correct them.
    pub fn random(&mut self, length: usize) -> Bits<F> {
        self.used.random_rows += length;
        self.rows(self.used.random_rows - length..self.used.random_rows)
    }

    /// Bits that the verifier knows. Even so, no branch or address depends on them.
    pub fn public(&self, bytes: &[u8]) -> Bits<F> {
        let length = 8 * bytes.len();
        let keys = match self.key_of_one() {
            Some(one) => Secret::from_fn(length, |bit| one.masked(bit_mask(bytes, bit))),
            None => Secret::zeroed(0),
        };
        self.bits_from_parts(length, bits::spread(bytes, 0..if self.has_values() { length } else { 0 }), keys)
    }

    /// Bits that a gadget's kernel has computed. `values` and `keys` are whole if this view has them, and else empty.
    pub fn bits_from_parts(&self, length: usize, values: Secret<u8>, keys: Secret<F>) -> Bits<F> {
        let whole_if = |has_part: bool| if has_part { length } else { 0 };
        assert!(
            values.len() == whole_if(self.has_values())
                && keys.len() == whole_if(self.key_of_one().is_some()),
            "lengths"
        );
        Bits { length, values, keys }
    }

    /// The key of a public 1, in a view that has keys.
    pub fn key_of_one(&self) -> Option<F> {
        match self.view {
            View::Count | View::Values => None,
            View::Polynomials => Some(F::default()),
            View::Point { delta, .. } => Some(delta),
        }
    }

    /// Whether wires carry their true values.
    pub fn has_values(&self) -> bool {
        matches!(self.view, View::Values | View::Polynomials)
    }

    /// `Σ xⁱ·bit_i`, for at most λ bits. It is zero only if they all are.
    pub fn pack(&self, bits: &Bits<F>) -> Element<F> {
        assert!(bits.length() <= F::LEVEL.bits());
        let (value, key) = (F::from_bytes(&bits.packed()), F::combine_bits(bits.keys()));
        match self.view {
            View::Count | View::Values => Element::from_terms(1, &[value]),
            View::Polynomials => Element::from_terms(1, &[value, key]),
            View::Point { y, .. } => Element::from_terms(1, &[key * y]),
        }
    }

    /// A point that is drawn once the whole witness is committed, for an identity that could be false and still hold at
    /// `bad_points` of them. The proof is ground to make up for those. A view without keys comes before
    /// the challenge and gets no point, so a witness is checked against the whole identity.
    pub fn random_point(&mut self, bad_points: usize) -> Option<F> {
        self.used.bad_points += bad_points;
        self.key_of_one().map(|_| F::sample(&mut self.challenge))
    }

    /// Asserts that an element is zero.
    pub fn assert_zero(&mut self, name: &'static str, element: &Element<F>) {
        let weight = if self.key_of_one().is_some() { F::sample(&mut self.challenge) } else { F::ONE };
        self.add(name, element, weight);
    }

    /// As [`Self::assert_zero`], for an identity at a [`Self::random_point`]. One term of a random sum needs no weight of
    /// its own, and that is the first of these.
    pub fn assert_identity(&mut self, name: &'static str, element: &Element<F>) {
        if core::mem::replace(&mut self.has_unweighted, true) {
            self.assert_zero(name, element);
        } else {
            self.add(name, element, F::ONE);
        }
    }

    /// Asserts that two strings of one length are equal.
    pub fn assert_equal(&mut self, name: &'static str, a: Bits<F>, b: &Bits<F>) {
        assert!(a.length() == b.length(), "lengths");
        for differences in (a ^ b).chunks(F::LEVEL.bits()) {
            self.assert_zero(name, &self.pack(&differences));
        }
    }

    /// Asserts that two lists of wires are equal, in a constraint for each pair.
    pub fn assert_equal_wires(&mut self, name: &'static str, a: &Wires<F>, b: &Wires<F>) {
        let length = a.length();
        assert!(b.length() == length, "lengths");
        if self.key_of_one().is_none() {
            for at in 0..length {
                self.assert_zero(name, &(&a.pack(at..at + 1) ^ &b.pack(at..at + 1)));
            }
            return;
        }
        // The same sum, taken before the wires are interpolated.
        let weights: Vec<F> = (0..length).map(|_| F::sample(&mut self.challenge)).collect();
        let weigh =
            |wires: &[F]| wires.iter().zip(&weights).fold(F::default(), |sum, (&w, &v)| sum ^ (w * v));
        self.add(name, &(&a.image(0..length, &weigh) ^ &b.image(0..length, &weigh)), F::ONE);
        self.used.constraints += length - 1;
    }

    /// Asserts that `wires` begin with these `public` bytes.
    pub fn assert_starts_with(&mut self, name: &'static str, wires: &Wires<F>, public: &[u8]) {
        for (start, part) in (0..).step_by(F::LEVEL.bits()).zip(public.chunks(F::LEVEL.bytes())) {
            let expected = Element::constant(F::from_bytes(part));
            self.assert_zero(name, &(&wires.pack(start..start + 8 * part.len()) ^ &expected));
        }
    }

    fn add(&mut self, name: &'static str, element: &Element<F>, weight: F) {
        // Each run is compared with the count, so no view can leave a constraint out, or give it no value.
        assert!(matches!(self.view, View::Count) || element.has_terms(), "lengths");
        self.used.constraints += 1;
        self.used.degree = self.used.degree.max(element.degree());
        match self.view {
            _ if self.omitted == Some(name) => (),
            View::Count => (),
            View::Values => {
                let holds = equal_bit(element.term(0).as_bytes(), F::default().as_bytes());
                match self.verdicts.last_mut() {
                    Some((last, verdict)) if *last == name => *verdict &= holds,
                    _ => self.verdicts.push((name, holds)),
                }
            }
            View::Polynomials | View::Point { .. } => {
                self.sum = &self.sum ^ &element.map(|term| term * weight)
            }
        }
    }

    fn fill(&mut self, start: usize, length: usize, packed: &[u8]) {
        assert!(packed.len() == length.div_ceil(8), "lengths");
        for (row, bit) in (start..).zip(bits::spread(packed, 0..length).iter()) {
            self.values[row / 8] |= bit << (row % 8);
        }
    }

    fn rows(&self, range: Range<usize>) -> Bits<F> {
        let values = bits::spread(&self.values, if self.has_values() { range.clone() } else { 0..0 });
        let keys = if self.key_of_one().is_some() { &self.keys[range.clone()] } else { &[] };
        self.bits_from_parts(range.len(), values, Secret::copy_of(keys))
    }

    pub(super) fn omit(&mut self, name: &'static str) {
        self.omitted = Some(name);
    }
}

/// The back ends.
impl<'a, F: BinaryField> Constraints<'a, F> {
    fn new(view: View<F>, values: Secret<u8>, keys: &'a [F], challenge: Sponge) -> Self {
        Self {
            view,
            used: Layout::default(),
            first_witness_row: 0,
            values,
            is_filling_witness: false,
            keys,
            challenge,
            sum: Element::constant(F::default()),
            has_unweighted: false,
            verdicts: Vec::new(),
            omitted: None,
        }
    }

    fn run(mut self, statement: &dyn Statement<F>, layout: &Layout) -> Self {
        self.first_witness_row = 8 * layout.random_bytes();
        statement.describe(&mut self);
        // The proof's masks and grinding were sized for that layout, and would be too few for another.
        assert!(self.used == *layout, "layout");
        self
    }

    pub(super) fn count(statement: &dyn Statement<F>) -> Layout {
        let mut cs = Self::new(View::Count, Secret::zeroed(0), &[], Sponge::shake256());
        statement.describe(&mut cs);
        cs.used
    }

    /// Gives back the witness, which the statement fills unless one is `given`.
    pub(super) fn check(
        statement: &dyn Statement<F>,
        layout: &Layout,
        random: &[u8],
        given: Option<&[u8]>,
    ) -> Result<Secret<u8>, Broken> {
        let blank = vec![0; layout.witness_bytes()];
        let values = Secret::concat(&[random, given.unwrap_or(&blank)]);
        assert!(values.len() == layout.random_bytes() + layout.witness_bytes(), "lengths");
        let mut cs = Self::new(View::Values, values, &[], Sponge::shake256());
        cs.is_filling_witness = given.is_none();
        let Self { values, mut verdicts, .. } = cs.run(statement, layout);
        verdicts.retain(|&(_, holds)| declassify_is_zero(holds.into(), Public::Comparison));
        if verdicts.is_empty() {
            return Ok(Secret::copy_of(&values[random.len()..]));
        }
        Err(Broken(verdicts.iter().map(|&(name, _)| name).collect()))
    }

    /// The coefficients of Δ⁰ to Δ^(d − 1) in the weighted sum times Δ^d, for rows with these `values` and elements `v`.
    /// That of Δ^d is zero if the statement is true.
    pub fn coefficients(
        statement: &dyn Statement<F>,
        layout: &Layout,
        values: &[u8],
        v: &'a [F],
        challenge: Sponge,
    ) -> Secret<F> {
        let cs = Self::new(View::Polynomials, Secret::copy_of(values), v, challenge).run(statement, layout);
        Secret::from_fn(layout.degree(), |power| cs.sum.term(layout.degree() - power))
    }

    /// The value of that polynomial at `delta`, from the rows' `keys`.
    pub fn evaluate(
        statement: &dyn Statement<F>,
        layout: &Layout,
        delta: F,
        keys: &'a [F],
        challenge: Sponge,
    ) -> F {
        let view = View::Point { delta, y: delta.inverse() };
        let cs = Self::new(view, Secret::zeroed(0), keys, challenge).run(statement, layout);
        (0..layout.degree()).fold(cs.sum.term(0), |value, _| value * delta)
    }
}
