//! Keys: a secret x that grows from a seed, and its image y under the one-way function.

use pqveil_primitives::Level;
use pqveil_primitives::fields::gf3::TritVector;
use pqveil_primitives::secret::{Public, Secret, declassify_is_zero, equal_bit};
use pqveil_primitives::simd::V128;
use pqveil_primitives::transcript::Transcript;

use super::function::{KeyScheme, Plane};
use crate::blocks::format::{HEADER_BYTES, Kind, Scheme, seal_seed, unseal_seed};
use crate::{Code, Result};

/// The length of a secret seed, and of the randomness for one signature.
pub const SEED_BYTES: usize = 32;

/// A secret key.
pub struct SigningKey {
    pub(super) seed: Secret<u8>,
    pub(super) x: Secret<u8>,
    /// The middle value `A·x`, as a list of one plane.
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
        let (scheme, seed) = unseal_seed::<KeyScheme>(Kind::SigningKey, bytes, |_| SEED_BYTES)?;
        let mut expansion = Transcript::new(Level::One, scheme.key_label);
        let x = expansion.append("seed", seed).output("x").secret(scheme.input_bytes());
        let image = scheme.times_a(&[&x]);
        let y = scheme.times_b(&[&TritVector::from_bits(scheme.width, V128::as_bytes(&image[0]))]).remove(0);
        let mut bytes = Vec::with_capacity(HEADER_BYTES + scheme.output_bytes());
        bytes.extend(scheme.header(Kind::VerifyingKey));
        y.pack_into(&mut bytes);
        Ok(Self { seed: Secret::copy_of(seed), x, image, public_key: VerifyingKey { scheme, y, bytes } })
    }

    /// Its public key.
    pub fn public_key(&self) -> &VerifyingKey {
        &self.public_key
    }
}

/// A public key.
pub struct VerifyingKey {
    /// Its function.
    pub scheme: &'static KeyScheme,
    pub(super) y: TritVector,
    bytes: Vec<u8>,
}

impl VerifyingKey {
    /// Parses a key.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let kind = Kind::VerifyingKey;
        let (scheme, body) = KeyScheme::read_header(kind, bytes)?;
        let y = read_output(scheme, kind, kind.exactly(body, scheme.output_bytes())?)?;
        Ok(Self { scheme, y, bytes: bytes.to_vec() })
    }

    /// Parses the key at the start of `bytes`, and leaves the rest there.
    pub fn take(bytes: &mut &[u8]) -> Result<Self> {
        let kind = Kind::VerifyingKey;
        let length = HEADER_BYTES + KeyScheme::read_header(kind, bytes)?.0.output_bytes();
        Self::from_bytes(bytes.split_off(..length).ok_or_else(|| kind.truncated())?)
    }

    /// The encoding.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The one-way function's value y, packed.
    pub(super) fn packed(&self) -> &[u8] {
        &self.bytes[HEADER_BYTES..]
    }
}

/// The y of a key or of a ring's member, unless anyone could sign under it.
///
/// x = 0 is a preimage of zero. No permutation exposes a t that is s, its complement or 2 at every position, so the
/// proof also takes all ones and all twos for `A·0`.
pub(super) fn read_output(scheme: &KeyScheme, kind: Kind, packed: &[u8]) -> Result<TritVector> {
    let y = TritVector::unpack(scheme.output_trits, packed).ok_or_else(|| kind.damaged())?;
    let is_weak = scheme.constant_images().fold(0, |is_weak, image| is_weak | equal_bit(packed, image));
    if !declassify_is_zero(is_weak.into(), Public::Comparison) {
        let problem =
            "lets anyone sign: it has a value whose preimage is obvious. Use keys that generate() made.";
        return Err(kind.error(Code::WeakKey, problem));
    }
    Ok(y)
}
