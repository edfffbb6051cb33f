//! 128 wires at once, as *planes* of 128 bits: the kernel behind gadgets of high degree.
//!
//! Whatever the view, a map that is linear over GF(2) acts on each plane alike, and a public constant is added to the
//! first. So a gadget writes its rounds once, and only products ask what the planes are:
//!
//! | view | the planes of a run of wires of degree d |
//! |---|---|
//! | count | none |
//! | values | one, of the true bits |
//! | polynomials | that one, then λ for each of the coefficients of y to y^d |
//! | point | λ, of the value at y |
//!
//! Karatsuba's method takes 27 products to reach degree 16, and sampling both factors at 16 points only 16. So a gadget's
//! last step runs once for each sample, as if for a verifier.

use pqveil_primitives::codec::bits;
use pqveil_primitives::fields::{BinaryField, Slicer};
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::V128;
use pqveil_primitives::unrolled;

use crate::constraints::{Bits, View};

/// Arithmetic on planes, in one view.
pub struct Sliced<F: BinaryField> {
    view: View<F>,
    slicer: Slicer<F>,
    /// The verifier's y, 128 times over.
    y: Secret<V128>,
}

impl<F: BinaryField> Sliced<F> {
    /// The planes of one coefficient.
    const TERM: usize = F::LEVEL.bits();

    pub fn new(view: View<F>) -> Self {
        let y = if let View::Point { y, .. } = view { Slicer::splat(y) } else { Secret::zeroed(0) };
        Self { view, slicer: Slicer::default(), y }
    }

    pub fn planes(&self, degree: usize) -> usize {
        match self.view {
            View::Count => 0,
            View::Values => 1,
            View::Polynomials => 1 + degree * Self::TERM,
            View::Point { .. } => Self::TERM,
        }
    }

    /// Writes the planes of the 64 bits from `start` on of two strings, one in each half of the vectors.
    pub fn load(&mut self, halves: [&Bits<F>; 2], start: usize, planes: &mut [V128]) {
        let keys = || halves.map(|half| &half.keys()[start..]);
        match self.view {
            View::Count => (),
            View::Values | View::Polynomials => {
                let [low, high] =
                    halves.map(|half| bits::word(&bits::pack(&half.values()[start..][..64]), 0));
                planes[0] = V128::from_words(low, high);
                if planes.len() > 1 {
                    Slicer::slice(keys(), &mut planes[1..]);
                }
            }
            View::Point { .. } => {
                Slicer::slice(keys(), planes);
                planes.copy_from_slice(self.slicer.mul(planes, &self.y));
            }
        }
    }

    /// Adds `a·b` to a `sum` that has the degree of that product.
    pub fn add_product(&mut self, sum: &mut [V128], a: &[V128], b: &[V128]) {
        match self.view {
            View::Count => (),
            View::Values => sum[0] ^= a[0] & b[0],
            View::Polynomials => {
                // A product with a true bit is only a mask.
                add_masked(sum, a, b[0]);
                add_masked(&mut sum[1..], &b[1..], a[0]);
                self.convolve(&mut sum[1 + Self::TERM..], &a[1..], &b[1..]);
            }
            View::Point { .. } => add(sum, self.slicer.mul(a, b)),
        }
    }

    /// Adds the product of two polynomials, by Karatsuba's method. `b` has a multiple of the terms of `a`.
    fn convolve(&mut self, sum: &mut [V128], a: &[V128], b: &[V128]) {
        if a.len() < b.len() {
            return b
                .chunks(a.len())
                .enumerate()
                .for_each(|(i, b)| self.convolve(&mut sum[i * a.len()..], a, b));
        }
        let terms = a.len() / Self::TERM;
        if terms == 1 {
            return add(sum, self.slicer.mul(a, b));
        }
        // Cut into p parts, it takes p·(p + 1)/2 products: each part's own, and one for the sums of each pair of parts.
        let parts = if terms.is_multiple_of(2) { 2 } else { terms };
        let length = a.len() / parts;
        let part = |i: usize| i * length..(i + 1) * length;
        let mut scratch = Secret::zeroed(2 * length);
        for i in 0..parts {
            scratch.fill(V128::ZERO);
            self.convolve(&mut scratch, &a[part(i)], &b[part(i)]);
            (0..parts).for_each(|j| add(&mut sum[(i + j) * length..], &scratch[..2 * length - Self::TERM]));
            for j in 0..i {
                let (a_sum, b_sum) = scratch.split_at_mut(length);
                for (both, factor) in [(&mut *a_sum, a), (&mut *b_sum, b)] {
                    both.copy_from_slice(&factor[part(i)]);
                    add(both, &factor[part(j)]);
                }
                self.convolve(&mut sum[(i + j) * length..], a_sum, b_sum);
            }
        }
    }

    /// Arithmetic for each of the *samples* that [`Wires`](crate::constraints::Wires) of this `degree` have.
    pub fn for_each_sample(&mut self, degree: usize, visit: &mut dyn FnMut(&mut Self, Sampler<F>)) {
        match self.view {
            View::Count => (),
            View::Values | View::Point { .. } => {
                visit(self, &|_, planes, sample| sample.copy_from_slice(planes))
            }
            View::Polynomials => {
                self.view = View::Values;
                visit(self, &|_, planes, sample| sample[0] = planes[0]);
                // A product is the same at every point.
                self.view = View::Point { delta: F::ONE, y: F::ONE };
                for step in 0..degree {
                    visit(self, &|sliced, planes, sample| {
                        sample.copy_from_slice(sliced.slicer.at_power_of_x(&planes[1..], step));
                        sample[0] ^= planes[0];
                    });
                }
                self.view = View::Polynomials;
            }
        }
    }

    /// `Σ xⁱ·wire_i`, from the planes of one sample. The wires' true values are bits, so it is zero only if they all are.
    pub fn pack(planes: &[V128]) -> F {
        if let [_] = planes { F::from_bytes(V128::as_bytes(planes)) } else { Slicer::combine(planes) }
    }
}

/// Writes the planes of one sample of some wires, from those that their view has.
pub type Sampler<'a, F> = &'a dyn Fn(&mut Sliced<F>, &[V128], &mut [V128]);

/// Adds `planes` to the start of `sum`.
pub fn add(sum: &mut [V128], planes: &[V128]) {
    add_each(sum, planes, |plane| plane);
}

fn add_masked(sum: &mut [V128], planes: &[V128], mask: V128) {
    add_each(sum, planes, |plane| plane & mask);
}

/// One plane is too little for a turn of a loop.
#[inline(always)]
fn add_each(sum: &mut [V128], planes: &[V128], term: impl Fn(V128) -> V128) {
    let ((sums, last_sums), (planes, last_planes)) =
        (sum[..planes.len()].as_chunks_mut::<8>(), planes.as_chunks::<8>());
    for (sums, planes) in sums.iter_mut().zip(planes) {
        unrolled!(I in [0 1 2 3 4 5 6 7] => sums[I] ^= term(planes[I]));
    }
    last_sums.iter_mut().zip(last_planes).for_each(|(sum, &plane)| *sum ^= term(plane));
}
