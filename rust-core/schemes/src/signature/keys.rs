use pqveil_primitives::Level;
use pqveil_primitives::fields::gf3::TritVector;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::V128;
use pqveil_primitives::transcript::Transcript;

use super::function::{INPUT_BYTES, OUTPUT_BYTES, OUTPUT_TRITS, Plane, WIDTH, times_a, times_b};
use crate::Result;
use crate::format::{HEADER_BYTES, Kind, Scheme, seal_seed, unseal_seed};

/// The length of a secret seed, and of the randomness for one signature.
pub const SEED_BYTES: usize = 32;

/// The one-way function that a key belongs to.
#[derive(Debug)]
pub struct KeyScheme;

/// Alternating moduli, at level 1.
pub static AM1: KeyScheme = KeyScheme;

impl Scheme for KeyScheme {
    const ALL: &'static [&'static Self] = &[&AM1];

    fn id(&self) -> u8 {
        32
    }

    fn name(&self) -> &'static str {
        "am1"
    }
}

/// A secret key.
pub struct SigningKey {
    pub(super) seed: Secret<u8>,
    pub(super) x: Secret<u8>,
    /// `A·x`, alone.
    pub(super) image: Secret<Plane>,
    public_key: VerifyingKey,
}

impl SigningKey {
    /// The encoding of the key with this random `seed`.
    pub fn encode(scheme: &KeyScheme, seed: &[u8; SEED_BYTES]) -> Secret<u8> {
        seal_seed(scheme.header(Kind::SigningKey), seed)
    }

    /// Parses and expands a key. Its public key is computed in constant time: in a ring, which one it is stays secret.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (_, seed) = unseal_seed::<KeyScheme>(Kind::SigningKey, bytes, |_| SEED_BYTES)?;
        let x = Transcript::new(Level::One, "pqveil/1/sign/key")
            .append("seed", seed)
            .output("x")
            .secret(INPUT_BYTES);
        let image = times_a(&[&x]);
        let y = times_b(&[&TritVector::from_bits(WIDTH, V128::as_bytes(&image[0]))]).remove(0);
        let mut bytes = Vec::with_capacity(VerifyingKey::BYTES);
        bytes.extend(AM1.header(Kind::VerifyingKey));
        y.pack_into(&mut bytes);
        Ok(Self { seed: Secret::copy_of(seed), x, image, public_key: VerifyingKey { y, bytes } })
    }

    /// Its public key.
    pub fn public_key(&self) -> &VerifyingKey {
        &self.public_key
    }
}

/// A public key.
pub struct VerifyingKey {
    pub(super) y: TritVector,
    bytes: Vec<u8>,
}

impl VerifyingKey {
    /// The length of the encoding.
    pub const BYTES: usize = HEADER_BYTES + OUTPUT_BYTES;

    /// Parses a key.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let kind = Kind::VerifyingKey;
        let packed = kind.exactly(KeyScheme::read_header(kind, bytes)?.1, OUTPUT_BYTES)?;
        let y = TritVector::unpack(OUTPUT_TRITS, packed).ok_or_else(|| kind.damaged())?;
        Ok(Self { y, bytes: bytes.to_vec() })
    }

    /// The encoding.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// y, packed.
    pub(super) fn packed(&self) -> &[u8; OUTPUT_BYTES] {
        self.bytes.last_chunk().expect("a whole key")
    }
}
