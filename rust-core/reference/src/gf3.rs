//! Vectors over GF(3), with one trit in each byte.

/// Adds `factor · other` to the start of `sum`.
pub fn add_multiple(sum: &mut [u8], factor: u8, other: &[u8]) {
    for (sum, &other) in sum[..other.len()].iter_mut().zip(other) {
        // Sixteen bits cannot overflow, so no check keeps this loop from being vectorised.
        *sum = ((u16::from(*sum) + u16::from(factor) * u16::from(other)) % 3) as u8;
    }
}

/// `Σ factors[j] · vectors[j]`: a matrix, given by its columns, times a vector.
pub fn combine(vectors: &[impl AsRef<[u8]>], factors: &[u8]) -> Vec<u8> {
    assert_eq!(vectors.len(), factors.len(), "one factor for each vector");
    let mut sum = vec![0; vectors[0].as_ref().len()];
    for (vector, &factor) in vectors.iter().zip(factors) {
        add_multiple(&mut sum, factor, vector.as_ref());
    }
    sum
}

/// The sum of two vectors.
pub fn add(a: &[u8], b: &[u8]) -> Vec<u8> {
    combine(&[a, b], &[1, 1])
}

/// The first vector less the second.
pub fn sub(a: &[u8], b: &[u8]) -> Vec<u8> {
    combine(&[a, b], &[1, 2])
}

/// The negative of a vector.
pub fn neg(a: &[u8]) -> Vec<u8> {
    combine(&[a], &[2])
}

/// The sum of all trits.
pub fn sum(trits: &[u8]) -> u8 {
    trits.iter().fold(0, |sum, trit| (sum + trit) % 3)
}

/// A one at `place`, and zeros elsewhere.
pub fn unit(length: usize, place: usize) -> Vec<u8> {
    (0..length).map(|index| u8::from(index == place)).collect()
}

/// Five trits to a byte, as base-3 digits from the least significant.
pub fn pack(trits: &[u8]) -> Vec<u8> {
    trits.chunks(5).map(|five| five.iter().rev().fold(0, |byte, trit| 3 * byte + trit)).collect()
}

/// The five lowest digits of every byte. Nothing is refused.
pub fn unpack(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().flat_map(|byte| [1, 3, 9, 27, 81].map(|power| byte / power % 3)).collect()
}
