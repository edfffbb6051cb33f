//! GF(16) = GF(2)\[x\] / (x⁴ + x + 1). An element is a byte below 16 whose bit i is the coefficient of xⁱ.

const MODULUS: u8 = 0b1_0011;

/// Every product, from a·b = x·a·⌊b/x⌋ + a·(b mod x).
static PRODUCTS: [[u8; 16]; 16] = {
    let mut table = [[0; 16]; 16];
    let mut index = 0;
    while index < 256 {
        let (a, b) = (index / 16, index % 16);
        let shifted = table[a][b / 2] << 1;
        let reduced = if shifted < 16 { shifted } else { shifted ^ MODULUS };
        table[a][b] = reduced ^ (a * (b % 2)) as u8;
        index += 1;
    }
    table
};

/// The product a·b.
pub fn mul(a: u8, b: u8) -> u8 {
    PRODUCTS[usize::from(a)][usize::from(b)]
}

/// The inverse of `a`, or zero for zero.
pub fn inv(a: u8) -> u8 {
    (1..16).find(|&b| mul(a, b) == 1).unwrap_or(0)
}

/// Packs two elements into each byte, low nibble first. An odd count is padded with zero.
pub fn pack(nibbles: &[u8]) -> Vec<u8> {
    nibbles.chunks(2).map(|pair| pair[0] | pair.get(1).unwrap_or(&0) << 4).collect()
}

/// The first `count` elements packed in `bytes`, low nibble first.
pub fn unpack(bytes: &[u8], count: usize) -> Vec<u8> {
    (0..count).map(|i| (bytes[i / 2] >> (4 * (i % 2))) & 15).collect()
}

/// `scalar` times a packed vector.
pub fn scale_packed(scalar: u8, packed: &[u8]) -> Vec<u8> {
    packed.iter().map(|byte| mul(scalar, byte & 15) | mul(scalar, byte >> 4) << 4).collect()
}

/// Adds `scalar · vector` to the first `vector.len()` elements of `sum`.
pub fn add_scaled(sum: &mut [u8], scalar: u8, vector: &[u8]) {
    for (total, &element) in sum[..vector.len()].iter_mut().zip(vector) {
        *total ^= mul(scalar, element);
    }
}
