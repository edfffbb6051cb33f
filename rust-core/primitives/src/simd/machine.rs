//! Choosing, at run time, the widest instructions that the processor has. WebAssembly has nothing to choose from.
#![allow(unsafe_code)]

use core::sync::atomic::{AtomicU8, Ordering};

use super::V128;
use crate::symmetric::Lane;

/// A set of instructions. All give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backend {
    /// Only what every processor of its architecture has.
    Portable = 1,
    /// AArch64 with carry-less products.
    Neon,
    /// x86-64 with carry-less products, and four Keccak states at a time.
    Avx2,
    /// The same with eight.
    Avx512,
}

/// The backend in use, or zero until one has been chosen.
static CURRENT: AtomicU8 = AtomicU8::new(0);

impl Backend {
    /// Every backend, the fastest last.
    pub const ALL: [Self; 4] = [Self::Portable, Self::Neon, Self::Avx2, Self::Avx512];

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        ["portable", "neon", "avx2", "avx512"][self as usize - 1]
    }

    /// Whether this processor has it.
    pub fn is_available(self) -> bool {
        match self {
            Self::Portable => true,
            #[cfg(target_arch = "aarch64")]
            Self::Neon => std::arch::is_aarch64_feature_detected!("aes"),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => super::x86::has_avx2(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => super::x86::has_avx512(),
            _ => false,
        }
    }

    /// The one in use: the fastest that is available, unless another has been selected.
    #[inline(always)]
    pub fn current() -> Self {
        if cfg!(target_arch = "wasm32") {
            return Self::Portable;
        }
        match CURRENT.load(Ordering::Relaxed) {
            1 => Self::Portable,
            2 => Self::Neon,
            3 => Self::Avx2,
            4 => Self::Avx512,
            _ => Self::select_fastest(),
        }
    }

    #[cold]
    fn select_fastest() -> Self {
        let fastest = Self::ALL.into_iter().rfind(|backend| backend.is_available()).unwrap_or(Self::Portable);
        // A selection that another thread has just made stands.
        _ = CURRENT.compare_exchange(0, fastest as u8, Ordering::Relaxed, Ordering::Relaxed);
        fastest
    }

    /// Has the whole process use it, for a test or a benchmark. It does nothing, and says so, if the processor lacks it.
    #[must_use]
    pub fn select(self) -> bool {
        let is_available = self.is_available();
        if is_available {
            CURRENT.store(self as u8, Ordering::Relaxed);
        }
        is_available
    }
}

/// The widest vector of a backend: some [`V128`] side by side.
pub trait Wide: Lane {
    /// How many.
    const PAIRS: usize;
    /// The vector of these.
    fn gather(pair: impl Fn(usize) -> V128) -> Self;
    /// One of them.
    fn pair(self, index: usize) -> V128;
}

impl Wide for V128 {
    const PAIRS: usize = 1;

    #[inline(always)]
    fn gather(pair: impl Fn(usize) -> V128) -> Self {
        pair(0)
    }

    #[inline(always)]
    fn pair(self, _: usize) -> V128 {
        self
    }
}

/// Work that is written once, and compiled for each backend. `run` and all that it calls must be inlined for that.
pub trait Kernel {
    type Output;

    fn run<W: Wide>(self) -> Self::Output;
}

/// A kernel that needs no wide vector still gains its backend's lookups, products and three-operand instructions.
impl<T, F: FnMut() -> T> Kernel for F {
    type Output = T;

    #[inline(always)]
    fn run<W: Wide>(mut self) -> T {
        self()
    }
}

/// Runs a kernel on the current backend.
#[inline(always)]
pub fn dispatch<K: Kernel>(kernel: K) -> K::Output {
    match Backend::current() {
        // SAFETY: in both, only an available backend is ever current.
        #[cfg(target_arch = "x86_64")]
        Backend::Avx2 => unsafe { super::x86::with_avx2(kernel) },
        #[cfg(target_arch = "x86_64")]
        Backend::Avx512 => unsafe { super::x86::with_avx512(kernel) },
        _ => kernel.run::<V128>(),
    }
}

/// The low and the high half of a carry-less product, if the backend has an instruction for that.
#[inline(always)]
#[cfg_attr(not(any(target_arch = "x86_64", target_arch = "aarch64")), expect(unused_variables))]
pub fn carryless_product(a: V128, b: V128) -> Option<[V128; 2]> {
    // SAFETY: as above.
    let products: Option<[_; 4]> = match Backend::current() {
        #[cfg(target_arch = "x86_64")]
        Backend::Avx2 | Backend::Avx512 => Some(unsafe { super::x86::word_products(a.0, b.0) }),
        #[cfg(target_arch = "aarch64")]
        Backend::Neon => Some(unsafe { super::backend::word_products(a.0, b.0) }),
        _ => None,
    };
    let [low, crossed, other, high] = products?;
    let middle = V128(crossed) ^ V128(other);
    Some([V128(low) ^ V128::ZERO.zip_low64(middle), V128(high) ^ middle.zip_high64(V128::ZERO)])
}
