//! The parties' gates, for 128 repetitions at once: the linear decomposition in appendix A.2 of *Post-Quantum
//! Zero-Knowledge and Signatures from Symmetric-Key Primitives*.

use core::array::from_fn;
use core::ops::{BitXor, BitXorAssign};

use pqveil_primitives::boolean::Gates;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::V128;

/// One wire: the shares of the prover's three parties, or of the verifier's two.
#[derive(Clone, Copy)]
pub struct Shares<const N: usize>(pub [V128; N]);

impl<const N: usize> Default for Shares<N> {
    #[inline(always)]
    fn default() -> Self {
        Self([V128::ZERO; N])
    }
}

impl<const N: usize> BitXor for Shares<N> {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] ^ other.0[i]))
    }
}

impl<const N: usize> BitXorAssign for Shares<N> {
    #[inline(always)]
    fn bitxor_assign(&mut self, other: Self) {
        *self = *self ^ other;
    }
}

pub struct Parties<const N: usize> {
    /// 1 in the shares of party 0.
    pub one: Shares<N>,
    pub tapes: [Secret<V128>; N],
    /// Each gate's results. The verifier's second party has them from the proof.
    pub ands: [Secret<V128>; N],
    pub position: usize,
}

impl<const N: usize> Gates for Parties<N> {
    type Wire = Shares<N>;

    #[inline(always)]
    fn one(&self) -> Shares<N> {
        self.one
    }

    #[inline(always)]
    fn and(&mut self, Shares(a): Shares<N>, Shares(b): Shares<N>) -> Shares<N> {
        // Tapes and views count a byte's bits from the highest.
        let bit = self.position ^ 7;
        self.position += 1;
        let random: [V128; N] = from_fn(|i| self.tapes[i][bit]);
        Shares(from_fn(|i| {
            let next = (i + 1) % super::PARTIES;
            if next < N {
                self.ands[i][bit] = (a[i] & (b[i] ^ b[next])) ^ (a[next] & b[i]) ^ random[i] ^ random[next];
            }
            self.ands[i][bit]
        }))
    }
}
