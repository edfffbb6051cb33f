//! Where the inputs of F lie in its one block, and the first round that this makes linear.

use core::array::from_fn;

use pqveil_primitives::codec::bits;
use pqveil_primitives::fields::Gf128;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::V128;
use pqveil_primitives::symmetric::{OFFSETS, ROUND_CONSTANTS};

use super::{STATE_BITS, round};
use crate::constraints::{Bits, Constraints};
use crate::gadgets::rounds::{along_row, mix, source};

/// The length of the secret k. One guess tests every holder at once, so it has more than 128 bits.
pub const KEY_BYTES: usize = 24;

/// Keeps F apart from every other use of TurboSHAKE here.
const DOMAIN: u8 = 0x24;
/// The last byte of the block, where the domain and the padding's final bit meet.
const PADDING_BYTE: usize = 167;
/// The label, and then the digest.
const PUBLIC_LANES: [usize; 5] = [1, 3, 4, 6, 8];
const KEY_LANES: [usize; 3] = [2, 7, 12];

/// How much argument a block holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Round 1 is linear.
    Narrow,
    /// The argument fills every free lane, so the state after round 1 is committed too.
    Wide,
}

impl Layout {
    /// The longest argument. The padding takes the last byte of its last lane.
    pub const fn argument_bytes(self) -> usize {
        8 * self.argument_lanes().len() - 1
    }

    const fn argument_lanes(self) -> &'static [usize] {
        match self {
            Self::Narrow => &[0, 5, 10, 20],
            Self::Wide => &[0, 5, 9, 10, 11, 13, 14, 15, 16, 17, 18, 19, 20],
        }
    }

    /// Each lane of the block that 64 bits of the key and then the argument are added to, with their number.
    fn places(self) -> impl Iterator<Item = (usize, usize)> {
        let lanes = KEY_LANES.iter().chain(self.argument_lanes()).enumerate();
        // Lanes 15 and 17 hold the sums of their sheets.
        lanes.flat_map(move |(word, &lane)| {
            let parity = (self == Self::Narrow).then_some((15 + lane % 5, word));
            [(lane, word)].into_iter().chain(parity)
        })
    }
}

/// The public half of F's input, which says what a value is for.
#[derive(Clone)]
pub struct Separator {
    /// A label belongs to one layout.
    pub layout: Layout,
    /// The kind of value.
    pub label: [u8; 8],
    /// What it is about, such as a schema or a scope.
    pub digest: [u8; 32],
}

impl Separator {
    /// The padded block, with its capacity, for secrets that are all zero.
    fn public_block(&self) -> [u8; STATE_BITS / 8] {
        let mut block = [0; STATE_BITS / 8];
        for (lane, word) in PUBLIC_LANES.iter().zip([&self.label[..], &self.digest].concat().chunks(8)) {
            block[8 * lane..][..8].copy_from_slice(word);
        }
        block[PADDING_BYTE] = DOMAIN | 0x80;
        block
    }

    pub(super) fn block(&self, key: &[u8], argument: &[u8]) -> Secret<u8> {
        assert!(key.len() == KEY_BYTES && argument.len() <= self.layout.argument_bytes(), "lengths");
        let (secrets, mut block) = (Secret::concat(&[key, argument]), Secret::copy_of(&self.public_block()));
        for (lane, word) in self.layout.places() {
            let sum = bits::word(&block, lane) ^ bits::word(&secrets, word);
            block[8 * lane..][..8].copy_from_slice(&sum.to_le_bytes());
        }
        block
    }

    pub(super) fn block_of_wires(
        &self,
        cs: &Constraints<Gf128>,
        key: &Bits<Gf128>,
        argument: &Bits<Gf128>,
    ) -> Bits<Gf128> {
        let fits = key.length() == 8 * KEY_BYTES && argument.length() <= 8 * self.layout.argument_bytes();
        assert!(fits, "lengths");
        let secrets: Vec<_> = key.then(argument).chunks(64).collect();
        let mut block = cs.public(&self.public_block());
        for (lane, word) in self.layout.places().filter(|&(_, word)| word < secrets.len()) {
            block.add_masked(64 * lane, &secrets[word], !0);
        }
        block
    }

    /// Round 1 of a narrow block.
    ///
    /// Write the state before χ as P + S, where P is public and S is the secrets, which θ has left alone. No two
    /// neighbours in S are both secret, so `χ(P + S)_x = χ(P)_x + S_x + ¬P_(x+1)·S_(x+2) + S_(x+1)·P_(x+2)`.
    pub(super) fn linear_first_round(&self, cs: &Constraints<Gf128>, block: &Bits<Gf128>) -> Bits<Gf128> {
        let public_block = self.public_block();
        let secrets = cs.public(&public_block) ^ block;
        let p =
            mix(from_fn(|lane| V128::splat64(bits::word(&public_block, lane)))).map(|lane| lane.words()[0]);
        let mut constant = [0; STATE_BITS / 8];
        bits::write_words(&mut constant, |lane| {
            let iota = if lane == 0 { ROUND_CONSTANTS[round(1)] } else { 0 };
            p[lane] ^ (!p[along_row(lane, 1)] & p[along_row(lane, 2)]) ^ iota
        });
        let mut state = cs.public(&constant);
        for lane in (0..25).filter(|&lane| Layout::Narrow.places().any(|(held, _)| held == source(lane))) {
            let (start, cut) = (64 * source(lane), 64 - OFFSETS[source(lane)] as usize);
            let s = secrets.slice(start + cut..start + 64).then(&secrets.slice(start..start + cut));
            state.add_masked(64 * lane, &s, !0);
            state.add_masked(64 * along_row(lane, 3), &s, !p[along_row(lane, 4)]);
            state.add_masked(64 * along_row(lane, 4), &s, p[along_row(lane, 1)]);
        }
        state
    }
}
