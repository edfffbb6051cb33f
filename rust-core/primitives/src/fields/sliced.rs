//! 128 elements of GF(2^λ) at once, as λ *planes*: plane i holds their coefficients of xⁱ.
//!
//! A product is then only ANDs and XORs of whole vectors, several times cheaper for each element than a general one.

use core::marker::PhantomData;

use super::BinaryField;
use crate::Level;
use crate::secret::{Secret, bit_mask};
use crate::simd::{Backend, V128, dispatch, transpose_bits};

/// Multiplies sliced elements, in working memory of its own.
pub struct Slicer<F> {
    product: Secret<V128>,
    scratch: Secret<V128>,
    field: PhantomData<F>,
}

impl<F: BinaryField> Default for Slicer<F> {
    fn default() -> Self {
        let planes = F::LEVEL.bits();
        Self { product: Secret::zeroed(2 * planes), scratch: Secret::zeroed(7 * planes), field: PhantomData }
    }
}

impl<F: BinaryField> Slicer<F> {
    /// Writes the planes of two runs of 64 elements, one in each half of the vectors.
    pub fn slice([first, second]: [&[F]; 2], planes: &mut [V128]) {
        for (word, square) in planes.as_chunks_mut::<64>().0.iter_mut().enumerate() {
            let word_of = |element: &F| element.vectors()[word / 2].words()[word % 2];
            for (row, (first, second)) in square.iter_mut().zip(first.iter().zip(second)) {
                *row = V128::from_words(word_of(first), word_of(second));
            }
            transpose_bits(square);
        }
    }

    /// `Σ xⁱ · element_i`. That is symmetric in an element's place and a coefficient's, so it needs no transposing.
    pub fn combine(planes: &[V128]) -> F {
        // Four chains, since each step of one must wait for the last.
        let chains = planes.as_chunks::<4>().0.iter().rev().fold(
            [F::default(); 4],
            |chains, four| crate::unrolled!(I in [0 1 2 3] => chains[I].times_x(4) ^ short_element(four[I])),
        );
        F::combine_bits(&chains)
    }

    /// The planes of one element, 128 times over.
    pub fn splat(element: F) -> Secret<V128> {
        Secret::from_fn(F::LEVEL.bits(), |bit| bit_mask(element.as_bytes(), bit))
    }

    /// The planes of the products.
    pub fn mul(&mut self, a: &[V128], b: &[V128]) -> &[V128] {
        if F::LEVEL == Level::One && Backend::current() != Backend::Portable {
            return self.mul_each(a, b);
        }
        let planes = F::LEVEL.bits();
        let product = &mut self.product[..2 * planes];
        let multiply = match F::LEVEL {
            Level::One => multiply128,
            Level::Three => multiply192,
            Level::Five => multiply256,
        };
        multiply(a, b, product, &mut self.scratch);
        self.reduce()
    }

    /// Where a carry-less product is one instruction, it is worth turning the planes into elements and back.
    fn mul_each(&mut self, a: &[V128], b: &[V128]) -> &[V128] {
        let squares = self.product.as_chunks_mut::<64>().0.first_chunk_mut::<4>().expect("two factors");
        squares.as_flattened_mut()[..128].copy_from_slice(&a[..128]);
        squares.as_flattened_mut()[128..].copy_from_slice(&b[..128]);
        dispatch(
            #[inline(always)]
            || {
                squares.iter_mut().for_each(transpose_bits);
                let [a_low, a_high, b_low, b_high] = squares;
                for row in 0..64 {
                    let [first, second] = crate::unrolled!(HALF in [0 1] => {
                        let zip = |low: V128, high| [low.zip_low64(high), low.zip_high64(high)][HALF];
                        let (a, b) = (zip(a_low[row], a_high[row]), zip(b_low[row], b_high[row]));
                        F::sum_of_products(&[short_element(a)], &[short_element(b)]).vectors()[0]
                    });
                    (a_low[row], a_high[row]) = (first.zip_low64(second), first.zip_high64(second));
                }
                squares[..2].iter_mut().for_each(transpose_bits);
            },
        );
        &self.product[..128]
    }

    /// The planes of `Σ_j x^(j·step)·terms_j`, for j from 1. No power may pass x^λ.
    pub fn at_power_of_x(&mut self, terms: &[V128], step: usize) -> &[V128] {
        let planes = F::LEVEL.bits();
        self.product.fill(V128::ZERO);
        for (j, term) in (1..).zip(terms.chunks_exact(planes)) {
            let (sums, term) =
                (self.product[j * step..][..planes].as_chunks_mut::<8>().0, term.as_chunks::<8>().0);
            for (sums, term) in sums.iter_mut().zip(term) {
                crate::unrolled!(I in [0 1 2 3 4 5 6 7] => sums[I] ^= term[I]);
            }
        }
        self.reduce()
    }

    #[inline(never)]
    fn reduce(&mut self) -> &[V128] {
        let planes = F::LEVEL.bits();
        let (low, high) = self.product[..2 * planes].split_at_mut(planes);
        // x^λ is 1 plus the tail. What that pushes past x^λ again is too short to do so twice.
        for exponent in F::TAIL.map(|exponent| exponent as usize) {
            for i in 0..exponent {
                high[i] ^= high[planes - exponent + i];
            }
        }
        let [a, b, c] = F::TAIL.map(|exponent| exponent as usize);
        for i in 0..c {
            let shifted = |exponent: usize| if i < exponent { V128::ZERO } else { high[i - exponent] };
            low[i] ^= high[i] ^ shifted(a) ^ shifted(b);
        }
        for i in c..planes {
            low[i] ^= high[i] ^ high[i - a] ^ high[i - b] ^ high[i - c];
        }
        low
    }
}

/// The element with these as its first 128 coefficients.
#[inline(always)]
fn short_element<F: BinaryField>(coefficients: V128) -> F {
    let mut element = F::default();
    element.vectors_mut()[0] = coefficients;
    element
}

/// Writes the unreduced product of the first two, in twice as many planes, using the last as working memory.
type Multiply = fn(&[V128], &[V128], &mut [V128], &mut [V128]);

/// Defines a [`Multiply`] for each size, so that every loop has a constant length.
macro_rules! sizes {
    ($($name:ident = $method:ident($part:literal) by $smaller:expr;)*) => {$(
        #[inline(never)]
        fn $name(a: &[V128], b: &[V128], product: &mut [V128], scratch: &mut [V128]) {
            $method::<$part>($smaller, [a, b], product, scratch);
        }
    )*};
}

sizes! {
    multiply32 = quarters(8) by multiply8;
    multiply128 = quarters(32) by multiply32;
    multiply256 = halves(128) by multiply128;
    multiply12 = halves(6) by schoolbook::<6>;
    multiply48 = quarters(12) by multiply12;
    multiply192 = quarters(48) by multiply48;
}

#[inline(never)]
fn multiply8(a: &[V128], b: &[V128], product: &mut [V128], scratch: &mut [V128]) {
    dispatch(
        #[inline(always)]
        || schoolbook::<8>(a, b, product, scratch),
    );
}

/// Karatsuba's method, on two parts of `N` planes.
#[inline(always)]
fn halves<const N: usize>(
    smaller: Multiply,
    [a, b]: [&[V128]; 2],
    product: &mut [V128],
    scratch: &mut [V128],
) {
    let (a, b, product) = (&a[..2 * N], &b[..2 * N], &mut product[..4 * N]);
    let ((a0, a1), (b0, b1)) = (a.split_at(N), b.split_at(N));
    let (low, high) = product.split_at_mut(2 * N);
    let (middle, scratch) = scratch.split_at_mut(2 * N);
    // The sums of the halves wait where the low product will go.
    let (a_sum, b_sum) = low.split_at_mut(N);
    for i in 0..N {
        (a_sum[i], b_sum[i]) = (a0[i] ^ a1[i], b0[i] ^ b1[i]);
    }
    smaller(a_sum, b_sum, middle, scratch);
    smaller(a0, b0, low, scratch);
    smaller(a1, b1, high, scratch);
    let ((low0, low1), (high0, high1)) = (low.split_at_mut(N), high.split_at_mut(N));
    let (middle0, middle1) = middle.split_at(N);
    for i in 0..N {
        let shared = low1[i] ^ high0[i];
        (low1[i], high0[i]) = (shared ^ low0[i] ^ middle0[i], shared ^ high1[i] ^ middle1[i]);
    }
}

/// Two levels of Karatsuba's method in one pass, which stores and loads a third less.
#[inline(always)]
fn quarters<const N: usize>(
    smaller: Multiply,
    [a, b]: [&[V128]; 2],
    product: &mut [V128],
    scratch: &mut [V128],
) {
    let (a, b, product) = (&a[..4 * N], &b[..4 * N], &mut product[..8 * N]);
    let (own, scratch) = scratch.split_at_mut(20 * N);
    let (sums, middles) = own.split_at_mut(10 * N);
    for i in 0..N {
        crate::unrolled!(FACTOR in [0 1] => {
            let factor = [a, b][FACTOR];
            let [p, q, r, s] = crate::unrolled!(PART in [0 1 2 3] => factor[PART * N + i]);
            let five = [p ^ q, r ^ s, p ^ r, q ^ s, p ^ q ^ r ^ s];
            crate::unrolled!(SUM in [0 1 2 3 4] => sums[(2 * SUM + FACTOR) * N + i] = five[SUM]);
        });
    }
    for part in 0..4 {
        smaller(&a[part * N..], &b[part * N..], &mut product[2 * part * N..], scratch);
    }
    for sum in 0..5 {
        smaller(&sums[2 * sum * N..], &sums[(2 * sum + 1) * N..], &mut middles[2 * sum * N..], scratch);
    }
    for i in 0..N {
        let join =
            |[l0, l1, h0, h1]: [V128; 4], m0: V128, m1: V128| [l0, l1 ^ h0 ^ l0 ^ m0, l1 ^ h0 ^ h1 ^ m1, h1];
        let middle = |at: usize| middles[at * N + i];
        let low = join(crate::unrolled!(AT in [0 1 2 3] => product[AT * N + i]), middle(0), middle(1));
        let high = join(crate::unrolled!(AT in [4 5 6 7] => product[AT * N + i]), middle(2), middle(3));
        let both = join(crate::unrolled!(AT in [4 5 6 7] => middle(AT)), middle(8), middle(9));
        crate::unrolled!(AT in [0 1] => {
            let joined = join([low[AT], low[AT + 2], high[AT], high[AT + 2]], both[AT], both[AT + 2]);
            crate::unrolled!(PLACE in [0 1 2 3] => product[(2 * PLACE + AT) * N + i] = joined[PLACE]);
        });
    }
}

#[inline(always)]
fn schoolbook<const N: usize>(a: &[V128], b: &[V128], product: &mut [V128], _: &mut [V128]) {
    let (a, b, product) = (&a[..N], &b[..N], &mut product[..2 * N]);
    // A sliding window of N sums stays in registers; the lowest is finished after each row.
    let mut window = [V128::ZERO; N];
    for i in 0..N {
        product[i] = window[0] ^ (a[i] & b[0]);
        window =
            core::array::from_fn(|j| if j + 1 < N { window[j + 1] ^ (a[i] & b[j + 1]) } else { V128::ZERO });
    }
    (0..N).for_each(|j| product[N + j] = window[j]);
}
