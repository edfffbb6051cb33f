//! The PRF as the key's holder computes it, and the public key, which is a digest of its values at seven points.

use pqveil_primitives::Level;
use pqveil_primitives::fields::Fp384;
use pqveil_primitives::secret::{Public, Secret, declassify};
use pqveil_primitives::transcript::Transcript;

use crate::blocks::format::{Kind, Scheme};
use crate::oprf::{GOLD, Inputs, Key};
use crate::{Code, Result};

/// Two keys that agree at this many points exist with probability 2⁻¹²⁹.
pub const POINTS: usize = 7;
/// The length of a public key after its header.
pub const DIGEST_BYTES: usize = Level::One.digest_bytes();

pub fn points() -> Secret<Fp384> {
    Fp384::sample(&mut Transcript::new(Level::One, "pqveil/1/oprf/gold/points").output("points"), POINTS)
}

/// The encoded g-th powers of some elements, each plus `shift`.
pub fn symbols(elements: &[Fp384], shift: Fp384) -> Secret<u8> {
    Fp384::encode_all(&Secret::from_fn(elements.len(), |at| (elements[at] + shift).residue_symbol()))
}

/// A public key without its header, from the PRF's values at the points.
pub fn digest_of(symbols: &[u8]) -> Vec<u8> {
    let digest =
        Transcript::new(Level::One, "pqveil/1/oprf/gold/key").append("values", symbols).digest("digest");
    declassify(&digest[..], Public::Published);
    digest
}

pub fn key_digest(key: &Key) -> Vec<u8> {
    digest_of(&symbols(&points(), Fp384::from_bytes(&key.bits)))
}

/// The encoding of a key's public key.
pub fn public_key(key: &Key) -> Result<Vec<u8>> {
    if !key.mode.is_verifiable() {
        let problem = format!("is of mode {}, which has no public keys. Use mode gold.", key.mode.name());
        return Err(Kind::OprfKey.error(Code::WrongScheme, &problem));
    }
    Ok([&GOLD.header(Kind::OprfPublicKey)[..], &key_digest(key)].concat())
}

/// Checks a public key's encoding, and gives its digest.
pub fn read_public_key(bytes: &[u8]) -> Result<&[u8]> {
    let kind = Kind::OprfPublicKey;
    kind.exactly(GOLD.expect_header(kind, bytes)?, DIGEST_BYTES)
}

pub fn evaluate(key: &Key, inputs: Inputs) -> Secret<u8> {
    let digest = key_digest(key);
    let hashed = Fp384::decode_all(&inputs.hashed_under(&GOLD, Some(&digest)));
    inputs.outputs_under(&GOLD, Some(&digest), &symbols(&hashed, Fp384::from_bytes(&key.bits)))
}
