//! Exactly uniform trits from random bytes, one code at a time.

use std::array::from_fn;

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

fn batch(bytes: &[u8]) -> [u8; BATCH_TRITS] {
    let [first, second, mut spares] = from_fn(|index| group(&bytes[64 * index..][..64]));
    let mut groups = [first, second];
    while groups.as_flattened().contains(&None) {
        assert!(spares.iter().any(Option::is_some), "the spares ran out");
        for group in &mut groups {
            for (code, spare) in group.iter_mut().zip(&mut spares).filter(|(code, _)| code.is_none()) {
                *code = spare.take();
            }
        }
        spares.rotate_right(1);
    }
    // A group gives all its first trits, then all its second ones, and so on.
    from_fn(|index| groups[index / 320][index % 64].expect("a replaced code")[index / 64 % 5])
}

/// Code i is bit i of each of eight words.
fn group(bytes: &[u8]) -> [Option<[u8; 5]>; 64] {
    let words: [u64; 8] = from_fn(|word| u64::from_le_bytes(bytes.as_chunks().0[word]));
    from_fn(|place| decode((0..8).map(|bit| (words[bit] >> place & 1) << bit).sum::<u64>() as u8))
}
