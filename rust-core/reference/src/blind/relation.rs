//! T\*(s) = h + r as one equation at a random point α: B(s, s) + L(r, q) + h(α) = 0, where
//!
//! - B(x, y) = Σ α^ℓ(i,j) · xᵢᵀ P(α) yⱼ is bilinear, and
//! - L(r, q) = r(α) + q(α)·f(α) is linear.
//!
//! This is our form of the circuit C in Algorithm 2 of *PoMFRIT*, which checks m equations.

use super::PublicKey;
use crate::gf128::{dot, embed, evaluate, mul, pow, sum};
use crate::transcript::Transcript;
use crate::{gf16, mayo};

/// The equation, with all that is public evaluated at α.
pub struct Relation {
    mayo: mayo::Params,
    alpha: u128,
    /// The rows of P(α), from the diagonal on.
    p: Vec<Vec<u128>>,
    f: u128,
    h: u128,
}

/// The rows of r, s and q, four to an element of GF(16): their bits, their V or their Q.
struct Elements {
    r: Vec<u128>,
    s: Vec<u128>,
    q: Vec<u128>,
}

impl Relation {
    /// Draws the random point α, and evaluates what is public there.
    pub fn new(key: &PublicKey, h: &[u8], transcript: &Transcript) -> Self {
        Self::on_map(key.params.mayo, &key.map, h, transcript)
    }

    /// The same, for any `map` with these dimensions.
    pub fn on_map(mayo: mayo::Params, map: &mayo::PublicMap, h: &[u8], transcript: &Transcript) -> Self {
        let alpha = u128::from_le_bytes(transcript.output("relation", 16).try_into().expect("16 bytes"));
        // Every term e·αᵃ, since P has 300,000 coefficients.
        let multiples = |power| std::array::from_fn(|e| mul(embed(e as u8), power));
        let terms: Vec<[u128; 16]> = (0..mayo.m).map(|a| multiples(pow(alpha, a as u128))).collect();
        let at_alpha =
            |polynomial: &[u8]| sum(polynomial.iter().zip(&terms).map(|(&e, t)| t[usize::from(e)]));
        let p_row = |row| (row..mayo.n).map(|col| at_alpha(map.entry(row, col))).collect();
        Self {
            mayo,
            alpha,
            p: (0..mayo.n).map(p_row).collect(),
            f: pow(alpha, mayo.m as u128) ^ at_alpha(&mayo.f_tail),
            h: at_alpha(&gf16::unpack(h, mayo.m)),
        }
    }

    /// The verifier's value, B(Q, Q) + L(Q)·Δ + h(α)·Δ². With Δ = 1 and bits for Q, it is the equation's left side.
    pub fn evaluate(&self, delta: u128, q: &[u128]) -> u128 {
        let q = self.elements(q);
        evaluate(&[self.bilinear(&q, &self.whip(&q)), self.linear(&q), self.h], delta)
    }

    /// That value on Q = V + u·Δ, as a₀ + a₁·Δ + a₂·Δ². For a true statement a₂ is zero.
    pub fn coefficients(&self, u: &[u128], v: &[u128]) -> [u128; 3] {
        let (u, v) = (self.elements(u), self.elements(v));
        let (whipped_u, whipped_v) = (self.whip(&u), self.whip(&v));
        let a0 = self.bilinear(&v, &whipped_v);
        let a1 = self.bilinear(&v, &whipped_u) ^ self.bilinear(&u, &whipped_v) ^ self.linear(&v);
        let a2 = self.bilinear(&u, &whipped_u) ^ self.linear(&u) ^ self.h;
        [a0, a1, a2]
    }

    /// What bit `index` of q adds to the equation.
    pub fn quotient_weight(&self, index: usize) -> u128 {
        mul(mul(embed(1 << (index % 4)), pow(self.alpha, index as u128 / 4)), self.f)
    }

    fn elements(&self, rows: &[u128]) -> Elements {
        let mayo::Params { n, m, k, .. } = self.mayo;
        let mut elements = rows.chunks(4).map(|bits| dot(bits, &[1, 2, 4, 8].map(embed)));
        let mut take = |count| elements.by_ref().take(count).collect();
        Elements { r: take(m), s: take(k * n), q: take(k * (k + 1) / 2 - 1) }
    }

    /// The k vectors Σⱼ α^ℓ(i,j) · P(α) yⱼ: the part of B(x, y) that does not depend on x.
    fn whip(&self, y: &Elements) -> Vec<u128> {
        let mayo::Params { n, k, .. } = self.mayo;
        let mut whipped = vec![0; k * n];
        for (j, y_j) in y.s.chunks(n).enumerate() {
            let p_y_j: Vec<u128> = (0..n).map(|row| dot(&self.p[row], &y_j[row..])).collect();
            for i in 0..k {
                let power = pow(self.alpha, self.mayo.exponent(i, j) as u128);
                (0..n).for_each(|row| whipped[i * n + row] ^= mul(power, p_y_j[row]));
            }
        }
        whipped
    }

    fn bilinear(&self, x: &Elements, whipped_y: &[u128]) -> u128 {
        dot(&x.s, whipped_y)
    }

    fn linear(&self, x: &Elements) -> u128 {
        evaluate(&x.r, self.alpha) ^ mul(evaluate(&x.q, self.alpha), self.f)
    }
}
