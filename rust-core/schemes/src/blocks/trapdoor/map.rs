//! MAYO's public map, and its whipped form T\*: Eval in section 3.3 of *PoMFRIT*.

// Threads share a key in native code. WebAssembly has none, and is spared the lock's download.
#[cfg(target_arch = "wasm32")]
use core::cell::OnceCell;
#[cfg(not(target_arch = "wasm32"))]
use std::sync::OnceLock as OnceCell;

use pqveil_primitives::fields::{Multipliers, gf16};
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::V128;

use super::Params;
use super::params::{PUBLIC_SEED_BYTES, triangle};
use super::whip::Whip;

/// An expanded public key: the upper-triangular n × n matrix P, whose entries are vectors of m elements.
pub struct PublicMap {
    params: &'static Params,
    /// The entries on and above the diagonal, row after row.
    entries: Vec<V128>,
    /// The same in the order in which a proof reads them, once one has.
    strips: OnceCell<Vec<[u8; 4]>>,
}

/// The whipped map before reduction, divided by f. Both parts are packed.
pub struct Image {
    /// The remainder, `T*(s)`.
    pub value: Secret<u8>,
    /// The quotient, which a proof of knowledge of s commits to.
    pub quotient: Secret<u8>,
}

impl PublicMap {
    /// Expands a standard public key, which has `params.public_key_bytes()` bytes.
    pub fn expand(params: &'static Params, public_key: &[u8]) -> Self {
        let (seed, p3) = public_key.split_first_chunk().expect("a whole public key");
        let mut map = Self::without_p3(params, seed);
        map.set_p3(p3);
        map
    }

    /// P1 and P2, with zeros where P3 belongs.
    pub(super) fn without_p3(params: &'static Params, seed: &[u8; PUBLIC_SEED_BYTES]) -> Self {
        let (v, o, length) = (params.v(), params.o, params.target_bytes());
        let stream = (params.keystream)(seed, &[0; 16], (triangle(v) + v * o) * length);
        let (p1, p2) = stream.split_at(triangle(v) * length);
        let (mut p1, mut p2) = (p1.chunks_exact(length), p2.chunks_exact(length));
        let mut entries = vec![V128::ZERO; triangle(params.n) * params.chunks()];
        let mut slots = entries.chunks_exact_mut(params.chunks());
        for row in 0..v {
            for (packed, slot) in p1.by_ref().take(v - row).chain(p2.by_ref().take(o)).zip(slots.by_ref()) {
                gf16::unpack_into(V128::as_bytes_mut(slot), packed);
            }
        }
        Self { params, entries, strips: OnceCell::new() }
    }

    pub(super) fn set_p3(&mut self, packed: &[u8]) {
        let start = self.row_start(self.params.v());
        self.entries[start..].copy_from_slice(&gf16::unpack_vectors(packed, self.params.m));
    }

    /// The parameter set.
    pub fn params(&self) -> &'static Params {
        self.params
    }

    fn row_start(&self, row: usize) -> usize {
        (triangle(self.params.n) - triangle(self.params.n - row)) * self.params.chunks()
    }

    /// The entries of a row, from the diagonal on.
    pub(super) fn row(&self, row: usize) -> &[V128] {
        &self.entries[self.row_start(row)..self.row_start(row + 1)]
    }

    /// Elements 0 to 7 of every entry, packed; then elements 8 to 15 of every entry, and so on.
    pub(super) fn strips(&self) -> &[[u8; 4]] {
        self.strips.get_or_init(|| {
            let (words, count) = (V128::as_bytes(&self.entries).as_chunks::<8>().0, triangle(self.params.n));
            let mut strips = Vec::with_capacity(self.params.m.div_ceil(8) * count);
            for strip in 0..self.params.m.div_ceil(8) {
                strips.extend((0..count).map(|entry| {
                    let elements = u64::from_le_bytes(words[entry * 2 * self.params.chunks() + strip]);
                    let [a, _, b, _, c, _, d, _] = (elements | elements >> 4).to_le_bytes();
                    [a, b, c, d]
                }));
            }
            strips
        })
    }

    /// `x_iᵀ P x_j` for every ordered pair of `count` vectors that are zero past their first `length` elements.
    pub(super) fn pair_products(&self, vectors: &Multipliers, count: usize, length: usize) -> Secret<V128> {
        let width = count * self.params.chunks();
        let mut p_times_vectors = Secret::zeroed(length * width);
        for (row, sums) in p_times_vectors.chunks_exact_mut(width).enumerate() {
            vectors.accumulate(row, self.row(row), sums);
        }
        let mut products = Secret::zeroed(count * width);
        vectors.accumulate(0, &p_times_vectors, &mut products);
        products
    }

    /// Adds to `value` the whipped map of k `vectors` of `length` elements, and returns the quotient.
    ///
    /// `linear` holds the vectors λ_r of a standard signature, or nothing.
    pub(super) fn add_whipped(
        &self,
        vectors: &Multipliers,
        length: usize,
        linear: &[V128],
        value: &mut [V128],
    ) -> Secret<u8> {
        let (params, k) = (self.params, self.params.k);
        let mut products = self.pair_products(vectors, k, length);
        // Row 0 of the products has the exponents ℓ(0, i) that the linear term takes.
        vectors.accumulate(0, linear, &mut products[..k * params.chunks()]);
        let terms = (0..k * k).map(|pair| (pair, params.exponent(pair / k, pair % k)));
        gf16::pack(Whip::new(params, &products).divide(terms, value))
    }

    /// The image of a packed `preimage` of `params.preimage_bytes()` bytes.
    pub fn evaluate(&self, preimage: &[u8]) -> Image {
        self.evaluate_with(preimage, &[])
    }

    pub(super) fn evaluate_with(&self, preimage: &[u8], linear: &[V128]) -> Image {
        let params = self.params;
        let elements = gf16::unpack(preimage);
        let vectors = Multipliers::new(params.k, params.n, |i, r| elements[i * params.n + r]);
        let mut value = Secret::zeroed(params.chunks());
        let quotient = self.add_whipped(&vectors, params.n, linear, &mut value);
        Image { value: gf16::pack(&V128::as_bytes(&value)[..params.m]), quotient }
    }
}
