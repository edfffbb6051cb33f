//! Key generation, signing and verifying: Scheme 2 of *Post-Quantum Zero-Knowledge and Signatures from Symmetric-Key
//! Primitives*, with the key bytes of the Picnic specification.

use pqveil_primitives::boolean;
use pqveil_primitives::secret::{Public, Secret, declassify, equal};
use pqveil_primitives::symmetric::Sponge;
use pqveil_primitives::symmetric::lowmc::Encryption;
use pqveil_proofs::zkbpp::{self, Statement};

use super::Set;
use crate::Result;
use crate::blocks::format::{Kind, Scheme, seal_seed, unseal_seed};

/// A secret key, expanded.
pub struct SigningKey {
    key: Secret<u8>,
    public: VerifyingKey,
}

impl SigningKey {
    /// The encoding of a new key. `randomness` begins with the LowMC key and the plaintext.
    pub fn generate(set: &Set, randomness: &[u8]) -> Secret<u8> {
        seal_seed(set.header(Kind::SigningKey), &randomness[..2 * set.block_bytes()])
    }

    /// The encoding of a standard secret key. Its ciphertext is checked, and not kept.
    pub fn encode(set: &Set, raw: &[u8]) -> Result<Secret<u8>> {
        let (key, public) = set.read_raw(Kind::SigningKey, raw)?.split_at(set.block_bytes());
        let encoding = Self::generate(set, &Secret::concat(&[key, &public[set.block_bytes()..]]));
        let is_whole = equal(&Self::from_bytes(&encoding)?.public.blocks, public);
        is_whole.then_some(encoding).ok_or_else(|| Kind::SigningKey.damaged())
    }

    /// Parses and expands a key.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (set, blocks) = unseal_seed::<Set>(Kind::SigningKey, bytes, |set| 2 * set.block_bytes())?;
        let (key, plaintext) = blocks.split_at(set.block_bytes());
        declassify(plaintext, Public::Published);
        let circuit = set.cipher().encrypting(plaintext);
        let blocks = [&boolean::run(&circuit, key).output, plaintext].concat();
        Ok(Self { key: Secret::copy_of(key), public: VerifyingKey { set, blocks, circuit } })
    }

    /// The standard secret key.
    pub fn raw(&self) -> Secret<u8> {
        self.public.set.to_raw(&[&self.key, &self.public.blocks])
    }

    /// The encoding of the public key.
    pub fn public_key(&self) -> Vec<u8> {
        [&self.public.set.header(Kind::VerifyingKey)[..], &self.public.blocks].concat()
    }

    /// A standard signature. An empty `randomizer` gives the standard's deterministic one.
    ///
    /// Two different proofs from the same seeds reveal the key. Deterministic signing makes such a pair after a fault,
    /// or when one key serves both transforms, so the seeds also depend on the randomizer and on the set.
    pub fn sign(&self, message: &[u8], randomizer: &[u8]) -> Vec<u8> {
        let (set, params) = (self.public.set, self.public.set.params);
        let mut seeds = Sponge::shake(params.level);
        seeds.absorb(&self.key).absorb(message).absorb(&self.public.blocks);
        seeds.absorb(&(params.level.bits() as u16).to_le_bytes());
        if !randomizer.is_empty() {
            // The standard's input ends in 0 or 1, and no set has such a number, so the two never coincide.
            seeds.absorb(randomizer).absorb(&(randomizer.len() as u64).to_le_bytes()).absorb(&[set.id()]);
        }
        let randomness = seeds.secret(params.randomness_bytes());
        let mut signature = Vec::new();
        zkbpp::prove(&self.public.statement(message), &self.key, &randomness, &mut signature);
        signature
    }
}

/// A public key, expanded.
pub struct VerifyingKey {
    set: &'static Set,
    /// The ciphertext, and then the plaintext.
    blocks: Vec<u8>,
    circuit: Encryption,
}

impl VerifyingKey {
    /// The encoding of a standard public key.
    pub fn encode(set: &Set, raw: &[u8]) -> Result<Vec<u8>> {
        Ok([&set.header(Kind::VerifyingKey), set.read_raw(Kind::VerifyingKey, raw)?].concat())
    }

    /// The set and the two blocks in an encoding.
    pub fn decode(bytes: &[u8]) -> Result<(&'static Set, &[u8])> {
        let (set, body) = Set::read_header(Kind::VerifyingKey, bytes)?;
        Ok((set, Kind::VerifyingKey.exactly(body, 2 * set.block_bytes())?))
    }

    /// The standard public key in an encoding.
    pub fn raw(bytes: &[u8]) -> Result<Secret<u8>> {
        Self::decode(bytes).map(|(set, blocks)| set.to_raw(&[blocks]))
    }

    /// Parses and expands a key.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (set, blocks) = Self::decode(bytes)?;
        Ok(Self {
            set,
            blocks: blocks.to_vec(),
            circuit: set.cipher().encrypting(&blocks[set.block_bytes()..]),
        })
    }

    fn statement<'a>(&'a self, message: &'a [u8]) -> Statement<'a, Encryption> {
        let output = &self.blocks[..self.set.block_bytes()];
        Statement { params: self.set.params, circuit: &self.circuit, output, binding: &self.blocks, message }
    }

    /// Whether `signature`, which may be any bytes, is valid.
    #[must_use]
    pub fn verify(&self, message: &[u8], signature: &[u8]) -> bool {
        zkbpp::verify(&self.statement(message), signature)
    }

    /// The length of a whole signature that begins as `start` does.
    pub fn signature_bytes(&self, start: &[u8]) -> usize {
        zkbpp::proof_bytes(&self.statement(&[]), start)
    }
}
