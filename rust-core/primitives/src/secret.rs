//! Memory that wipes itself, and the few ways in which code may look at a secret.

use core::hint::black_box;
use core::ops::{Deref, DerefMut};

use crate::simd::V128;

/// A slice that is wiped when dropped. It cannot be cloned, compared or printed.
pub struct Secret<T: Copy + Default>(Vec<T>);

impl<T: Copy + Default> Secret<T> {
    /// `length` zeros.
    #[inline(never)]
    pub fn zeroed(length: usize) -> Self {
        Self(vec![T::default(); length])
    }

    /// A copy of `values`.
    #[inline(never)]
    pub fn copy_of(values: &[T]) -> Self {
        Self(values.to_vec())
    }

    /// The slices one after another, in one allocation so that growing leaves no copy behind.
    pub fn concat(parts: &[&[T]]) -> Self {
        Self(parts.concat())
    }

    /// Whatever `fill` appends: at most `capacity` values, so that growing leaves no copy behind.
    pub fn build(capacity: usize, fill: impl FnOnce(&mut Vec<T>)) -> Self {
        let mut secret = Self(Vec::with_capacity(capacity));
        fill(&mut secret.0);
        secret
    }

    /// The values of `value` at 0, 1, … `length` − 1.
    pub fn from_fn(length: usize, value: impl FnMut(usize) -> T) -> Self {
        Self((0..length).map(value).collect())
    }
}

impl<T: Copy + Default> Deref for Secret<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T: Copy + Default> DerefMut for Secret<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<T: Copy + Default> Drop for Secret<T> {
    #[inline(never)]
    fn drop(&mut self) {
        // It is freed here too, so each of the many places that drop a secret is only a call.
        wipe(&mut core::mem::take(&mut self.0));
    }
}

/// Overwrites `values` with zeros, even if nothing reads them again.
pub fn wipe<T: Copy + Default>(values: &mut [T]) {
    // One bulk fill: volatile writes of megabytes of tree would show in a profile.
    values.fill(T::default());
    zeroize::optimization_barrier(values);
}

/// All ones if bit `index` of `bytes` is set, else zero. The barrier keeps uses of it from becoming branches.
#[inline(always)]
pub fn bit_mask(bytes: &[u8], index: usize) -> V128 {
    V128::splat64(black_box(u64::from(bytes[index / 8] >> (index % 8) & 1).wrapping_neg()))
}

/// Exchanges two strings of whole vectors if `mask` is all ones.
pub fn swap_if(mask: V128, a: &mut [u8], b: &mut [u8]) {
    for (a, b) in a.as_chunks_mut::<16>().0.iter_mut().zip(b.as_chunks_mut::<16>().0) {
        let (first, second) = (V128::load(a), V128::load(b));
        a.copy_from_slice(V128::as_bytes(&[mask.select(second, first)]));
        b.copy_from_slice(V128::as_bytes(&[mask.select(first, second)]));
    }
}

/// Why a fact about a secret may be known.
#[derive(Clone, Copy)]
pub enum Public {
    /// Whether a sample or a signing attempt was discarded says nothing of the one that is kept.
    Rejection,
    /// The caller reports whether the two values were equal.
    Comparison,
    /// A verifier computes the same value from the proof.
    Challenge,
    /// It is a public key or a signature's part, or every party gets it in a message.
    Published,
}

/// Is told the address and the length of whatever is declassified.
#[cfg(feature = "memcheck")]
pub static ON_DECLASSIFY: std::sync::OnceLock<fn(usize, usize)> = std::sync::OnceLock::new();

/// Says that branches and addresses may depend on `value` from here on. It is no code at all, except under Valgrind.
#[inline(always)]
#[cfg_attr(not(feature = "memcheck"), expect(unused_variables))]
pub fn declassify<T: ?Sized>(value: &T, _why: Public) {
    #[cfg(feature = "memcheck")]
    if let Some(hook) = ON_DECLASSIFY.get() {
        hook(core::ptr::from_ref(value).expose_provenance(), size_of_val(value));
    }
}

/// The one way in which a value that stays secret becomes a condition to branch on.
#[inline]
pub fn declassify_is_zero(value: u64, why: Public) -> bool {
    let is_zero = black_box(value) == 0;
    declassify(&is_zero, why);
    // The hook unmarks memory, so the answer must be read back from there.
    if cfg!(feature = "memcheck") { *black_box(&is_zero) } else { is_zero }
}

/// 1 if two strings of one length are equal, else 0. The answer is as secret as they are.
#[inline]
pub fn equal_bit(a: &[u8], b: &[u8]) -> u8 {
    let ((a_words, a), (b_words, b)) = (a.as_chunks(), b.as_chunks());
    let words = a_words
        .iter()
        .zip(b_words)
        .fold(0, |sum, (&a, &b)| sum | (u64::from_le_bytes(a) ^ u64::from_le_bytes(b)));
    let difference = black_box(a.iter().zip(b).fold(words, |sum, (a, b)| sum | u64::from(a ^ b)));
    ((difference | difference.wrapping_neg()) >> 63) as u8 ^ 1
}

/// Whether two strings are equal, in time that depends only on their lengths.
pub fn equal(a: &[u8], b: &[u8]) -> bool {
    a.len() == b.len() && !declassify_is_zero(equal_bit(a, b).into(), Public::Comparison)
}
