//! Reproducible randomness for property tests.

use shake::digest::{ExtendableOutput, Update, XofReader};
use shake::{Shake128, Shake128Reader};

/// The SHAKE128 stream of a little-endian 64-bit seed.
pub struct Rng(Shake128Reader);

impl Rng {
    /// Starts the stream that `seed` names.
    pub fn new(seed: u64) -> Self {
        Self(Shake128::default().chain(seed.to_le_bytes()).finalize_xof())
    }

    /// Overwrites `out` with the next bytes.
    pub fn fill(&mut self, out: &mut [u8]) {
        self.0.read(out);
    }

    /// The next `n` bytes.
    pub fn bytes(&mut self, n: usize) -> Vec<u8> {
        let mut out = vec![0; n];
        self.fill(&mut out);
        out
    }

    /// The next `N` bytes.
    pub fn array<const N: usize>(&mut self) -> [u8; N] {
        let mut out = [0; N];
        self.fill(&mut out);
        out
    }

    /// The next 8 bytes, read little-endian.
    pub fn u64(&mut self) -> u64 {
        u64::from_le_bytes(self.array())
    }

    /// The next 16 bytes, read little-endian.
    pub fn u128(&mut self) -> u128 {
        u128::from_le_bytes(self.array())
    }

    /// A number in `0..n`, biased by less than 2⁻⁶⁴ and the same on 32-bit and 64-bit targets.
    pub fn below(&mut self, n: usize) -> usize {
        (self.u128() % n as u128) as usize
    }

    /// `n` elements of GF(3), one in each byte.
    pub fn trits(&mut self, n: usize) -> Vec<u8> {
        (0..n).map(|_| self.below(3) as u8).collect()
    }

    /// `n` elements of GF(16), one in each byte.
    pub fn nibbles(&mut self, n: usize) -> Vec<u8> {
        self.bytes(n).iter().map(|byte| byte & 15).collect()
    }
}
