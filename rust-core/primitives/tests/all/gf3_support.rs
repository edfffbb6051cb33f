//! Between bit-sliced trits and the reference's one to a byte.

use pqveil_primitives::fields::gf3::{TritVector, Trits};
use pqveil_primitives::simd::V128;

/// On both sides of a packed byte, a word and a block.
pub const LENGTHS: [usize; 17] = [0, 1, 4, 5, 6, 63, 64, 65, 66, 127, 128, 129, 130, 255, 256, 257, 450];

pub fn vector(trits: &[u8]) -> TritVector {
    TritVector::from_fn(trits.len(), |place| trits[place])
}

/// Up to 128 trits.
pub fn block(trits: &[u8]) -> Trits {
    let plane = |value| {
        let bits = trits.iter().rev().fold(0, |bits, &trit| bits << 1 | u128::from(trit == value));
        V128::from_words(bits as u64, (bits >> 64) as u64)
    };
    Trits { ones: plane(1), twos: plane(2) }
}

/// A place that is set in both planes reads as 3, which equals no trit.
fn read_word([ones, twos]: [u64; 2]) -> [u8; 64] {
    std::array::from_fn(|place| ((ones >> place & 1) + 2 * (twos >> place & 1)) as u8)
}

pub fn read_block(trits: Trits) -> Vec<u8> {
    [0, 1].map(|half| read_word([trits.ones.words()[half], trits.twos.words()[half]])).concat()
}

/// It also checks that the places past the end are zero, on which every kernel relies.
pub fn read(vector: &TritVector) -> Vec<u8> {
    let mut trits: Vec<u8> =
        (0..=vector.length() / 64).flat_map(|index| read_word(vector.word(index).words())).collect();
    assert!(trits.split_off(vector.length()).iter().all(|&trit| trit == 0), "a trit past the end");
    trits
}
