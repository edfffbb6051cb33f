//! The group that ML-KEM-768's public vectors lie in: 768 coefficients modulo 3329, twelve bits each.

use pqveil_primitives::secret::Secret;
use pqveil_primitives::symmetric::Sponge;

const MODULUS: u16 = 3329;
const COEFFICIENTS: usize = 768;
/// The length of an encoded vector.
pub const BYTES: usize = COEFFICIENTS * 3 / 2;

pub type Vector = Secret<u16>;

/// A uniform vector, to within 2⁻¹⁴³.
///
/// Rejection sampling would not do: an observer knows both inputs that a receiver may have hashed, so the pattern
/// of rejections would give its choice away. Each 336 bits are read as a fraction, and give 16 digits in base 3329.
pub fn sample(stream: &mut Sponge) -> Vector {
    const LIMBS: usize = 7;
    const LIMB_BYTES: usize = 6;
    const DIGITS: usize = 16;
    let bytes = stream.secret(COEFFICIENTS / DIGITS * LIMBS * LIMB_BYTES);
    let mut vector = Secret::zeroed(COEFFICIENTS);
    for (digits, bytes) in vector.chunks_exact_mut(DIGITS).zip(bytes.chunks_exact(LIMBS * LIMB_BYTES)) {
        let mut fraction: [u64; LIMBS] = core::array::from_fn(|limb| {
            let [a, b, c, d, e, f] = bytes.as_chunks().0[limb];
            u64::from_le_bytes([a, b, c, d, e, f, 0, 0])
        });
        for digit in digits {
            *digit = fraction.iter_mut().fold(0, |carry, limb| {
                let product = *limb * u64::from(MODULUS) + carry;
                *limb = product & ((1 << (8 * LIMB_BYTES)) - 1);
                product >> (8 * LIMB_BYTES)
            }) as u16;
        }
    }
    vector
}

/// The values of `sum`, each below twice the modulus, reduced.
fn reduced(sum: impl Fn(usize) -> u16) -> Vector {
    // A shift that the compiler can see becomes a `select`, which an engine may run as a branch.
    let to_sign = core::hint::black_box(15);
    Secret::from_fn(COEFFICIENTS, |i| {
        let less = sum(i).wrapping_sub(MODULUS);
        less.wrapping_add(MODULUS & ((less as i16) >> to_sign) as u16)
    })
}

pub fn add(a: &[u16], b: &[u16]) -> Vector {
    reduced(|i| a[i] + b[i])
}

pub fn subtract(a: &[u16], b: &[u16]) -> Vector {
    reduced(|i| a[i] + MODULUS - b[i])
}

/// FIPS 203's ByteEncode₁₂.
pub fn encode(vector: &[u16]) -> Secret<u8> {
    let mut bytes = Secret::zeroed(BYTES);
    for (three, &[a, b]) in bytes.as_chunks_mut().0.iter_mut().zip(vector.as_chunks().0) {
        *three = [a as u8, (a >> 8 | b << 4) as u8, (b >> 4) as u8];
    }
    bytes
}

#[inline(always)]
fn pair(three: [u8; 3]) -> [u16; 2] {
    let [a, b, c] = three.map(u16::from);
    [a | (b & 15) << 8, b >> 4 | c << 4]
}

/// Reads an encoding that [`is_reduced`].
pub fn decode(bytes: &[u8]) -> Vector {
    let mut vector = Secret::zeroed(COEFFICIENTS);
    vector.as_chunks_mut().0.iter_mut().zip(bytes.as_chunks().0).for_each(|(two, &three)| *two = pair(three));
    vector
}

/// Whether every coefficient in some public encodings is below the modulus.
pub fn is_reduced(bytes: &[u8]) -> bool {
    bytes.as_chunks().0.iter().fold(0, |most, &three| pair(three)[0].max(pair(three)[1]).max(most)) < MODULUS
}
