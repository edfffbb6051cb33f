//! Exactly uniform trits from random bytes, one code at a time.

use std::array::from_fn;
use std::sync::LazyLock;

use crate::bits;

/// The bytes of one batch: two groups of 64 codes, and a group of spares.
pub const BATCH_BYTES: usize = 192;
/// The trits that a batch gives.
pub const BATCH_TRITS: usize = 640;

/// The five trits that a code stands for, if it is one of the 243 valid ones.
pub fn decode(code: u8) -> Option<[u8; 5]> {
    // Three bits say any two trits but (2, 2).
    let pair = |bits: u8| if bits & 3 == 3 { [bits >> 2, 2] } else { [bits & 3, bits >> 2] };
    let (a, b, c) = (code & 7, code >> 3 & 7, code >> 6);
    let (first, second, fifth) = match (c, a) {
        (0..3, _) => (pair(a), pair(b), c),
        (_, 0..3) => ([2, 2], pair(b), a),
        (_, 4..7) => (pair(b), [2, 2], a - 4),
        (_, 3) if b < 3 => ([2, 2], [2, 2], b),
        _ => return None,
    };
    Some([first[0], first[1], second[0], second[1], fifth])
}

/// The trits of whole batches.
pub fn sample(bytes: &[u8]) -> Vec<u8> {
    bytes.chunks(BATCH_BYTES).map(batch).collect::<Vec<_>>().concat()
}

/// [`decode`] as a table, since every leaf of every tree has 192 codes or more.
static DECODED: LazyLock<[Option<[u8; 5]>; 256]> = LazyLock::new(|| from_fn(|code| decode(code as u8)));

fn batch(bytes: &[u8]) -> [u8; BATCH_TRITS] {
    let decoded = &*DECODED;
    let is_valid = |code: u8| decoded[usize::from(code)].is_some();
    let mut codes = [group(&bytes[..64]), group(&bytes[64..128])];
    let codes = codes.as_flattened_mut();
    let mut spares = group(&bytes[128..]).map(|code| is_valid(code).then_some(code));

    let mut wanting: Vec<usize> = (0..128).filter(|&index| !is_valid(codes[index])).collect();
    for _ in 0..64 {
        wanting.retain(|&index| spares[index % 64].take().map(|spare| codes[index] = spare).is_none());
        if wanting.is_empty() {
            break;
        }
        spares.rotate_right(1);
    }

    // A group gives all its first trits, then all its second ones, and so on.
    let mut trits = [0; BATCH_TRITS];
    for (index, &code) in codes.iter().enumerate() {
        let five = decoded[usize::from(code)].expect("enough spares");
        (0..5).for_each(|digit| trits[320 * (index / 64) + 64 * digit + index % 64] = five[digit]);
    }
    trits
}

/// Code i is bit i of each of eight words.
fn group(bytes: &[u8]) -> [u8; 64] {
    let mut codes = [0; 64];
    for (bit, word) in bytes.chunks(8).enumerate() {
        codes.iter_mut().zip(bits::spread(word)).for_each(|(code, value)| *code |= value << bit);
    }
    codes
}
