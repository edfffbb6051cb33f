//! `T*(s) = t` as one quadratic identity: the kernel of the [`Preimage`](super::Preimage) gadget.
//!
//! It holds exactly when `Σ z^ℓ(i,j) · s_iᵀ P(z) s_j + t(z) + q(z)·f(z) = 0` for some quotient q, where P(z) reads
//! each entry of P as a polynomial. With s, q and t committed, that identity is checked at one random point α. A
//! false one has at most `m + k(k+1)/2 − 2` roots.

use pqveil_primitives::fields::{BinaryField, PublicMatrix};
use pqveil_primitives::secret::{Secret, bit_mask};

use super::params::triangle;
use super::{Params, PublicMap};

/// The identity at one point.
pub struct Identity<F> {
    params: &'static Params,
    alpha: F,
    /// The public matrix at the point: P(α).
    p: PublicMatrix<F>,
    /// The k × k whipping coefficients at the point: α^ℓ(i, j).
    whipping: PublicMatrix<F>,
    /// The modulus at the point: f(α).
    modulus: F,
}

impl<F: BinaryField> Identity<F> {
    /// Evaluates what is public at `alpha`.
    pub fn new(map: &PublicMap, alpha: F) -> Self {
        let params = map.params();
        let powers: Vec<F> =
            core::iter::successors(Some(F::ONE), |&power| Some(power * alpha)).take(params.m + 1).collect();
        let basis = PublicMatrix::dense(1, F::GF16_BASIS.to_vec()).times(params.m, |_, a| powers[a]);
        let tables: Vec<[F; 16]> =
            (0..params.m).map(|a| F::span([0, 1, 2, 3].map(|bit| basis[bit * params.m + a]))).collect();

        let p = entries_at_alpha(&tables, map);
        let whipping = params.exponents.iter().map(|&exponent| powers[usize::from(exponent)]).collect();
        Self {
            params,
            alpha,
            p: PublicMatrix::upper_triangular(params.n, p),
            whipping: PublicMatrix::dense(params.k, whipping),
            modulus: powers[params.m] ^ at_alpha(&tables, &params.f_tail),
        }
    }

    /// The identity, homogeneous of degree 2, on the keys of the witness and the key of t(α).
    pub fn evaluate(&self, delta: F, witness_keys: &[F], target_key: F) -> F {
        let terms = self.terms(witness_keys, target_key);
        terms.quadratic ^ (terms.linear * delta)
    }

    /// The identity's two low coefficients as a polynomial in Δ, for a witness with these `bits` and elements `v`.
    ///
    /// The witness is in GF(16), so its product with P takes only masks. The whipping is symmetric.
    pub fn low_coefficients(&self, bits: &[u8], v: &[F], target_v: F) -> [F; 2] {
        let Terms { mixed, mapped, quadratic, mut linear } = self.terms(v, target_v);
        let (n, k) = (self.params.n, self.params.k);
        let masks = Secret::from_fn(k * n, |at| [0, 1, 2, 3].map(|bit| bit_mask(bits, 4 * at + bit)));
        let p_times_s = element_keys(self.p.times_bits(&masks).as_flattened());
        for at in 0..k * n {
            let s = (0..4).fold(F::default(), |sum, bit| sum ^ F::GF16_BASIS[bit].masked(masks[at][bit]));
            linear ^= (s * mapped[at % n * k + at / n]) ^ (mixed[at] * p_times_s[at]);
        }
        [quadratic, linear]
    }

    #[inline(never)]
    fn terms(&self, witness_keys: &[F], target_key: F) -> Terms<F> {
        let (n, k) = (self.params.n, self.params.k);
        let elements = element_keys(witness_keys);
        let (s, quotient) = elements.split_at(k * n);

        // Σ_i s_iᵀ · P · (Σ_j α^ℓ(i,j) s_j): all but the last k·n products have a public factor.
        let mixed = self.whipping.times(n, |j, r| s[j * n + r]);
        let mapped = self.p.times(k, |r, i| mixed[i * n + r]);
        let quadratic = (0..k * n).fold(F::default(), |sum, at| sum ^ (s[at] * mapped[at % n * k + at / n]));

        let quotient = F::horner(&quotient[..self.params.quotient_length()], self.alpha);
        Terms { mixed, mapped, quadratic, linear: target_key ^ (quotient * self.modulus) }
    }
}

/// The identity's parts on some keys.
struct Terms<F: BinaryField> {
    /// For each i, the whipped sum of the preimage's vectors, `Σ_j α^ℓ(i,j) s_j`.
    mixed: Secret<F>,
    /// P times those, by rows.
    mapped: Secret<F>,
    quadratic: F,
    linear: F,
}

/// The value at α of a public polynomial, where `tables[a][e]` is `e · αᵃ`.
#[inline(always)]
fn at_alpha<F: BinaryField>(tables: &[[F; 16]], coefficients: &[u8]) -> F {
    tables.iter().zip(coefficients).fold(F::default(), |sum, (table, &e)| sum ^ table[usize::from(e & 15)])
}

/// The same for every entry of P. Tables of two coefficients halve the lookups, and four at a time stay in the cache.
#[inline(never)]
fn entries_at_alpha<F: BinaryField>(tables: &[[F; 16]], map: &PublicMap) -> Vec<F> {
    let mut values = vec![F::default(); triangle(map.params().n)];
    let mut storage = Secret::<F>::zeroed(4 * 256);
    let pairs: &mut [[F; 4]; 256] = storage.as_chunks_mut().0.first_chunk_mut().expect("four tables");
    for (tables, strip) in tables.chunks(8).zip(map.strips().chunks_exact(values.len())) {
        // m is even, and an entry goes on with zeros, for which any table gives zero.
        for (pair, [low, high]) in (0..4).zip(tables.as_chunks().0) {
            for (sixteen, &high) in pairs.as_chunks_mut::<16>().0.iter_mut().zip(high) {
                sixteen.iter_mut().zip(low).for_each(|(four, &low)| four[pair] = low ^ high);
            }
        }
        for (value, packed) in values.iter_mut().zip(strip) {
            let word = u32::from_le_bytes(*packed);
            let term = |pair: usize| pairs[(word >> (8 * pair)) as usize % 256][pair];
            *value ^= term(0) ^ term(1) ^ term(2) ^ term(3);
        }
    }
    values
}

/// The key of the value at α of a packed polynomial, from the keys of its bits.
pub fn committed_value<F: BinaryField>(keys: &[F], alpha: F) -> F {
    F::horner(&element_keys(keys), alpha)
}

/// The keys of elements of GF(16), from the keys of their four bits.
fn element_keys<F: BinaryField>(keys: &[F]) -> Secret<F> {
    // The basis begins with 1.
    let basis = PublicMatrix::dense(3, F::GF16_BASIS[1..].to_vec());
    let mut elements = basis.times(keys.len() / 4, |bit, element| keys[4 * element + 1 + bit]);
    elements.iter_mut().zip(keys.as_chunks::<4>().0).for_each(|(element, bits)| *element ^= bits[0]);
    elements
}
