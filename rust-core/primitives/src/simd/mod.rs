//! One 128-bit vector type, with a backend for each architecture, and the wider vectors that some processors add.
//!
//! Lanes are little-endian. A number in a method's name is the width of the lanes that it works on, and a
//! *mask* has each lane all ones or all zeros.

use core::ops::{BitAnd, BitOr, BitXor, BitXorAssign};

use crate::secret::Secret;

#[cfg(all(target_arch = "wasm32", not(target_feature = "simd128")))]
compile_error!("pqveil needs `-C target-feature=+simd128`; RUSTFLAGS overrides .cargo/config.toml");

#[cfg_attr(target_arch = "wasm32", path = "wasm.rs")]
#[cfg_attr(target_arch = "x86_64", path = "sse2.rs")]
#[cfg_attr(target_arch = "aarch64", path = "neon.rs")]
#[cfg_attr(
    not(any(target_arch = "wasm32", target_arch = "x86_64", target_arch = "aarch64")),
    path = "portable.rs"
)]
mod backend;
mod machine;
mod transpose;
#[cfg(target_arch = "x86_64")]
mod x86;

// x86-64 borrows what SSE2 lacks from it.
#[cfg(target_arch = "x86_64")]
#[expect(dead_code)]
mod portable;

pub use machine::Backend;
pub(crate) use machine::{Kernel, Wide, carryless_product, dispatch};
pub use transpose::{transpose_bits, transpose_blocks};

/// Sixteen bytes that are worked on together.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct V128(backend::Vector);

/// Defines methods that take two vectors and pass them to the backend's function of the same name.
macro_rules! binary_methods {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name(self, other: Self) -> Self {
            Self(backend::$name(self.0, other.0))
        }
    )*};
}

impl V128 {
    /// All bits clear.
    pub const ZERO: Self = Self::from_bytes([0; 16]);
    /// Each byte holds its own position.
    pub const POSITIONS: Self = Self::from_bytes([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);

    /// The vector with these bytes.
    #[inline(always)]
    pub const fn from_bytes(bytes: [u8; 16]) -> Self {
        Self(backend::from_bytes(bytes))
    }

    /// The first sixteen bytes of a slice, at any alignment.
    #[inline(always)]
    pub fn load(bytes: &[u8]) -> Self {
        Self::from_bytes(*bytes.first_chunk().expect("sixteen bytes"))
    }

    /// The vectors in some secret bytes.
    pub fn load_all(bytes: &[u8]) -> Secret<Self> {
        let mut vectors = Secret::zeroed(bytes.len() / 16);
        Self::as_bytes_mut(&mut vectors).copy_from_slice(bytes);
        vectors
    }

    /// The bytes of some vectors, in place.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn as_bytes(vectors: &[Self]) -> &[u8] {
        // SAFETY: in every backend a vector is sixteen initialised bytes with no padding.
        unsafe { core::slice::from_raw_parts(vectors.as_ptr().cast(), size_of_val(vectors)) }
    }

    /// The bytes of some vectors, in place and writable.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn as_bytes_mut(vectors: &mut [Self]) -> &mut [u8] {
        // SAFETY: as above, and any sixteen bytes are a vector.
        unsafe { core::slice::from_raw_parts_mut(vectors.as_mut_ptr().cast(), size_of_val(vectors)) }
    }

    /// The vector with these two 64-bit lanes.
    #[inline(always)]
    pub const fn from_words(low: u64, high: u64) -> Self {
        Self(backend::from_words(low, high))
    }

    /// The two 64-bit lanes.
    #[inline(always)]
    pub fn words(self) -> [u64; 2] {
        backend::words(self.0)
    }

    /// One byte in every lane.
    #[inline(always)]
    pub fn splat8(byte: u8) -> Self {
        Self(backend::splat8(byte))
    }

    /// One word in both lanes.
    #[inline(always)]
    pub const fn splat64(word: u64) -> Self {
        Self::from_words(word, word)
    }

    /// Shifts each word left by a public count below 64.
    #[inline(always)]
    pub fn shl64(self, count: u32) -> Self {
        Self(backend::shl64(self.0, count))
    }

    /// Shifts each word right by a public count below 64.
    #[inline(always)]
    pub fn shr64(self, count: u32) -> Self {
        Self(backend::shr64(self.0, count))
    }

    /// Exchanges the two words.
    #[inline(always)]
    pub fn swap64(self) -> Self {
        Self(backend::swap64(self.0))
    }

    /// The bits of `set` where `self` has ones, and of `clear` elsewhere.
    #[inline(always)]
    pub fn select(self, set: Self, clear: Self) -> Self {
        clear ^ ((set ^ clear) & self)
    }

    /// All ones if the lowest bit is set, else zero.
    #[inline(always)]
    pub fn low_bit_mask(self) -> Self {
        (self & Self::splat8(1)).eq8(Self::splat8(1)).swizzle(Self::ZERO)
    }

    binary_methods! {
        /// The bits of `self` that `other` lacks.
        and_not;
        /// Adds words, wrapping.
        add64;
        /// Adds bytes, wrapping.
        add8;
        /// The smaller of each pair of bytes.
        min8;
        /// The mask of equal bytes.
        eq8;
        /// Looks each byte of `other` up in `self`; an index past 15 gives zero. No address is involved, so
        /// both may be secret.
        swizzle;
        /// The low word of `self`, then the low word of `other`.
        zip_low64;
        /// The high word of `self`, then the high word of `other`.
        zip_high64;
        /// The low eight bytes of both, interleaved.
        zip_low8;
        /// The high eight bytes of both, interleaved.
        zip_high8;
        /// The 64-bit products of 32-bit lanes 0 and 1.
        widening_mul_low32;
        /// The 64-bit products of 32-bit lanes 2 and 3.
        widening_mul_high32;
    }
}

impl Default for V128 {
    #[inline(always)]
    fn default() -> Self {
        Self::ZERO
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $function:ident;)*) => {$(
        impl $operator for V128 {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(backend::$function(self.0, other.0))
            }
        }
    )*};
}

operators! {
    BitXor bitxor xor;
    BitAnd bitand and;
    BitOr bitor or;
}

impl BitXorAssign for V128 {
    #[inline(always)]
    fn bitxor_assign(&mut self, other: Self) {
        *self = *self ^ other;
    }
}

/// Adds `source` into the start of `target`, over GF(2).
#[inline]
pub fn xor_into<T: Copy + BitXorAssign>(target: &mut [T], source: &[T]) {
    for (target, &source) in target[..source.len()].iter_mut().zip(source) {
        *target ^= source;
    }
}
