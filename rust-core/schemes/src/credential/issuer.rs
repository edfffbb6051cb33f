//! The issuer: deterministic hash-and-sign oil and vinegar, on targets that their holders have proved well formed.
//!
//! One faulty answer beside the right one gives away the oil space, and a faulty answer may still be a preimage. So each
//! is computed twice, from two expansions of the key.

use pqveil_primitives::Level;
use pqveil_primitives::codec::fields;
use pqveil_primitives::secret::{Public, Secret, declassify, equal};
use pqveil_primitives::transcript::Transcript;

use super::params::MAP;
use super::public_key::{Description, read_name};
use super::request::Vouched;
use super::{IssuerPublicKey, Params, SEED_BYTES};
use crate::blocks::format::{CHECKSUM_BYTES, HEADER_BYTES, Kind, Scheme, seal};
use crate::blocks::trapdoor::Trapdoor;
use crate::{Error, Result};

const KIND: Kind = Kind::IssuerSecretKey;
/// What follows a secret key's description.
const TAIL_BYTES: usize = SEED_BYTES + CHECKSUM_BYTES;

/// An issuer's secret key, expanded.
pub struct IssuerKey {
    copies: [Expansion; 2],
    public_key: Vec<u8>,
    /// What requests are checked against.
    pub public: IssuerPublicKey,
}

impl IssuerKey {
    /// The encoding of the key with this random `seed`, for an encoded `schema`.
    pub fn encode(params: &Params, name: &str, schema: &[u8], seed: &[u8; SEED_BYTES]) -> Result<Secret<u8>> {
        let description = fields::join(&[read_name(name.as_bytes())?.as_bytes(), schema]);
        let bytes = seal(&[], &[&params.header(KIND), &description, seed]);
        Description::read(KIND, &bytes, TAIL_BYTES)?;
        Ok(bytes)
    }

    /// Parses and expands a key.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let params = Description::read(KIND, bytes, TAIL_BYTES)?.0.params;
        KIND.check_seal(&[], bytes)?;
        let copies = [Expansion::new(bytes), Expansion::new(bytes)];
        let maps = copies.each_ref().map(|copy| copy.trapdoor.public_key());
        maps.iter().for_each(|&map| declassify(map, Public::Published));
        if maps[0] != maps[1] {
            return Err(Error::fault());
        }
        let description = &bytes[HEADER_BYTES..bytes.len() - TAIL_BYTES];
        let public_key = [&params.header(Kind::IssuerPublicKey), description, maps[0]].concat();
        Ok(Self { public: IssuerPublicKey::from_bytes(&public_key)?, public_key, copies })
    }

    /// The encoding of the public key.
    pub fn public_key(&self) -> &[u8] {
        &self.public_key
    }

    /// A transcript that binds the whole secret key.
    pub(super) fn secrets(&self) -> Transcript {
        self.copies[0].secrets.fork()
    }

    /// The response for a target. It is always the same one.
    pub fn answer(&self, Vouched(target): Vouched) -> Result<Secret<u8>> {
        let [answer, again] = self.copies.each_ref().map(|copy| copy.invert(target));
        if equal(&answer, &again)
            && equal(&self.public.map.evaluate(&answer).value, target)
            && MAP.is_intact()
        {
            return Ok(Secret::concat(&[&self.public.params().header(Kind::Response), &answer]));
        }
        Err(Error::fault())
    }
}

struct Expansion {
    /// Binds the whole secret key. A one-more issuer inverts any target, so no such key may share this trapdoor.
    secrets: Transcript,
    trapdoor: Trapdoor,
}

impl Expansion {
    #[inline(never)]
    fn new(bytes: &[u8]) -> Self {
        let mut secrets = Transcript::new(Level::One, "pqveil/1/credential/issuer");
        secrets.append("key", &bytes[..bytes.len() - CHECKSUM_BYTES]);
        Self {
            trapdoor: Trapdoor::from_seed(&MAP, &secrets.output("trapdoor").secret(MAP.seed_bytes)),
            secrets,
        }
    }

    /// Two samplers that read the same coins differently would give the key away, so a new sampler needs a new label.
    #[inline(never)]
    fn invert(&self, target: &[u8]) -> Secret<u8> {
        self.trapdoor.sample_preimage(target, |attempt| {
            self.secrets.fork().append("target", target).append("attempt", &[attempt]).output("coins")
        })
    }
}
