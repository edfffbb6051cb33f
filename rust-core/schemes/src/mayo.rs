//! The signature scheme of *MAYO: Practical Post-Quantum Signatures from Oil-and-Vinegar Maps* (Beullens), round 3. Its
//! keys have the package's header before the standard bytes.

use pqveil_primitives::secret::Secret;

use crate::blocks::format::{Kind, Scheme, seal_seed, unseal_seed, wrong_kind};
use crate::blocks::trapdoor::{MAYO1, MAYO2, MAYO3, MAYO5, Params, PublicMap, Trapdoor, standard};
use crate::{Code, Result};

/// A standard parameter set, with its name and number.
#[derive(Debug)]
pub struct Set {
    id: u8,
    name: &'static str,
    /// Its parameters.
    pub params: &'static Params,
}

impl Scheme for Set {
    const ALL: &'static [&'static Self] = &[
        &Self { id: 48, name: "mayo1", params: &MAYO1 },
        &Self { id: 49, name: "mayo2", params: &MAYO2 },
        &Self { id: 50, name: "mayo3", params: &MAYO3 },
        &Self { id: 51, name: "mayo5", params: &MAYO5 },
    ];

    fn id(&self) -> u8 {
        self.id
    }

    fn name(&self) -> &'static str {
        self.name
    }
}

impl Set {
    fn raw_bytes(&self, kind: Kind) -> usize {
        if kind == Kind::SigningKey { self.params.seed_bytes } else { self.params.public_key_bytes() }
    }

    /// Standard keys have no header, so only their length can say what was given instead.
    fn check_raw<'a>(&self, kind: Kind, raw: &'a [u8]) -> Result<&'a [u8]> {
        let set_of = |kind| Self::ALL.iter().find(|set| set.raw_bytes(kind) == raw.len());
        let other_kind = if kind == Kind::SigningKey { Kind::VerifyingKey } else { Kind::SigningKey };
        if set_of(other_kind).is_some() {
            return Err(wrong_kind(kind, other_kind));
        }
        if let Some(set) = set_of(kind).filter(|_| raw.len() != self.raw_bytes(kind)) {
            let problem = format!(
                "has the length of a {} key, not of a {} one. Check its scheme.",
                set.name, self.name
            );
            return Err(kind.error(Code::WrongScheme, &problem));
        }
        kind.exactly(raw, self.raw_bytes(kind))
    }
}

/// A secret key, expanded.
pub struct SigningKey {
    set: &'static Set,
    seed: Secret<u8>,
    trapdoor: Trapdoor,
}

impl SigningKey {
    /// The encoding of a standard secret key, which is a seed.
    pub fn encode(set: &Set, raw: &[u8]) -> Result<Secret<u8>> {
        Ok(seal_seed(set.header(Kind::SigningKey), set.check_raw(Kind::SigningKey, raw)?))
    }

    /// Parses and expands a key.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (set, seed) = unseal_seed::<Set>(Kind::SigningKey, bytes, |set| set.params.seed_bytes)?;
        Ok(Self { set, seed: Secret::copy_of(seed), trapdoor: Trapdoor::from_seed(set.params, seed) })
    }

    /// The parameters.
    pub fn params(&self) -> &'static Params {
        self.set.params
    }

    /// The standard secret key.
    pub fn raw(&self) -> &[u8] {
        &self.seed
    }

    /// The encoding of the public key.
    pub fn public_key(&self) -> Vec<u8> {
        [&self.set.header(Kind::VerifyingKey), self.trapdoor.public_key()].concat()
    }

    /// Signs a message's digest. The `randomizer` is as long as the seed.
    pub fn sign(&self, digest: &[u8], randomizer: &[u8]) -> Result<Vec<u8>> {
        standard::sign_digest(&self.trapdoor, &self.seed, digest, randomizer)
    }
}

/// A public key, expanded.
pub struct VerifyingKey {
    /// Its set.
    pub set: &'static Set,
    /// Its map.
    pub map: PublicMap,
}

impl VerifyingKey {
    /// The encoding of a standard public key.
    pub fn encode(set: &Set, raw: &[u8]) -> Result<Vec<u8>> {
        Ok([&set.header(Kind::VerifyingKey), set.check_raw(Kind::VerifyingKey, raw)?].concat())
    }

    /// The set and the standard key in an encoding.
    pub fn decode(bytes: &[u8]) -> Result<(&'static Set, &[u8])> {
        let is_raw = Set::ALL.iter().any(|set| set.params.public_key_bytes() == bytes.len());
        // A key that lacks its last three bytes has that length too, but still has its header.
        let (set, body) = Set::read_header(Kind::VerifyingKey, bytes).map_err(|error| match is_raw {
            true => Kind::VerifyingKey
                .error(Code::Malformed, "has no header. Read standard bytes with fromRaw()."),
            false => error,
        })?;
        Ok((set, Kind::VerifyingKey.exactly(body, set.params.public_key_bytes())?))
    }

    /// Parses and expands a key.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (set, raw) = Self::decode(bytes)?;
        Ok(Self { set, map: PublicMap::expand(set.params, raw) })
    }
}
