//! The three security levels. Throughout the workspace, λ is the security parameter in bits.

/// A NIST security level. It fixes λ, and with it the lengths of seeds and digests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// NIST's level 1, where λ = 128.
    One,
    /// NIST's level 3, where λ = 192.
    Three,
    /// NIST's level 5, where λ = 256.
    Five,
}

impl Level {
    /// The security parameter λ, in 64-bit words.
    pub const fn words(self) -> usize {
        match self {
            Self::One => 2,
            Self::Three => 3,
            Self::Five => 4,
        }
    }

    /// The security parameter λ, in bytes: the length of a tree node.
    pub const fn bytes(self) -> usize {
        8 * self.words()
    }

    /// The security parameter λ, in bits.
    pub const fn bits(self) -> usize {
        64 * self.words()
    }

    /// 2λ in bytes: the length of whatever must resist collisions.
    pub const fn digest_bytes(self) -> usize {
        2 * self.bytes()
    }

    /// The rate of TurboSHAKE128 at level 1, and of TurboSHAKE256 above, in words.
    pub const fn rate_words(self) -> usize {
        match self {
            Self::One => 21,
            Self::Three | Self::Five => 17,
        }
    }
}
