//! Many wires of one high degree, such as the output of a hash that is never committed.
//!
//! The prover has each as *samples*: its values at y = 0, and then at y = 1, x, x² and so on, one more than its degree in
//! all. A product of samples is far cheaper than one of polynomials, and only sums of wires are ever interpolated. Every
//! other view has the one sample that an [`Element`] has as its term.

use core::ops::Range;

use pqveil_primitives::codec::bits;
use pqveil_primitives::fields::BinaryField;
use pqveil_primitives::secret::Secret;

use super::Element;

/// A list of polynomials in committed bits.
pub struct Wires<F: BinaryField> {
    degree: usize,
    length: usize,
    /// The first sample of every wire, then the second, and so on.
    samples: Secret<F>,
}

impl<F: BinaryField> Wires<F> {
    /// What a gadget's kernel has computed, by formulas of this `degree`.
    pub fn from_samples(degree: usize, length: usize, samples: Secret<F>) -> Self {
        assert!([0, length, (degree + 1) * length].contains(&samples.len()), "lengths");
        Self { degree, length, samples }
    }

    /// How many there are.
    pub fn length(&self) -> usize {
        self.length
    }

    /// The image of a `range` of them under a map that is linear over the proof's field.
    pub fn image(&self, range: Range<usize>, linear: &dyn Fn(&[F]) -> F) -> Element<F> {
        let sample = |point| linear(&self.samples[point * self.length..][..self.length][range.clone()]);
        let samples = Secret::from_fn(self.samples.len() / self.length, sample);
        Element::from_terms(self.degree, &if samples.len() > 1 { interpolate(&samples) } else { samples })
    }

    /// `Σ xⁱ·wire_i`, for a `range` of at most λ. If their true values are bits, it is zero only if they all are.
    pub fn pack(&self, range: Range<usize>) -> Element<F> {
        assert!(range.len() <= F::LEVEL.bits());
        self.image(range, &F::combine_bits)
    }

    /// The true values of the first `length`, which are bits, packed. The verifier has none.
    pub fn packed(&self, length: usize) -> Secret<u8> {
        bits::pack(&Secret::from_fn(length, |wire| self.samples[wire].as_bytes()[0]))
    }
}

/// The coefficients of the polynomial with these `samples`, by Newton's method, with one division at the end.
fn interpolate<F: BinaryField>(samples: &[F]) -> Secret<F> {
    // So far, `scaled / scale` takes the samples, and `roots` vanishes at their points.
    let (mut scaled, mut roots) = (Secret::zeroed(samples.len()), Secret::zeroed(samples.len() + 1));
    let (mut scale, mut point) = (F::ONE, F::default());
    roots[0] = F::ONE;
    for (known, &sample) in samples.iter().enumerate() {
        let factor = F::horner(&roots[..=known], point);
        let miss = (sample * scale) ^ F::horner(&scaled[..known], point);
        for power in (0..=known).rev() {
            scaled[power] = (scaled[power] * factor) ^ (roots[power] * miss);
            roots[power + 1] = roots[power] ^ (roots[power + 1] * point);
        }
        (roots[0], scale) = (roots[0] * point, scale * factor);
        point = if known == 0 { F::ONE } else { point.times_x(1) };
    }
    let inverse = scale.inverse();
    scaled.iter_mut().for_each(|coefficient| *coefficient = *coefficient * inverse);
    scaled
}
