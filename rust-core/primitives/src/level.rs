/// A NIST security level. It fixes λ, and with it the lengths of seeds and digests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// λ = 128.
    One,
    /// λ = 192.
    Three,
    /// λ = 256.
    Five,
}

impl Level {
    /// λ in 64-bit words.
    pub const fn words(self) -> usize {
        match self {
            Self::One => 2,
            Self::Three => 3,
            Self::Five => 4,
        }
    }

    /// λ in bytes: the length of a tree node.
    pub const fn bytes(self) -> usize {
        8 * self.words()
    }

    /// λ in bits.
    pub const fn bits(self) -> usize {
        64 * self.words()
    }

    /// 2λ in bytes: the length of whatever must resist collisions.
    pub const fn digest_bytes(self) -> usize {
        2 * self.bytes()
    }

    /// The rate of TurboSHAKE128 at level 1, and of TurboSHAKE256 above, in words.
    pub(crate) const fn rate_words(self) -> usize {
        match self {
            Self::One => 21,
            Self::Three | Self::Five => 17,
        }
    }
}
