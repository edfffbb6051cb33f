//! Keys, signing and verifying. A public key is the seed of its matrices and `y = F(x)`, and a signature proves
//! knowledge of x.

use pqveil_primitives::fields::gf3::TritVector;
use pqveil_primitives::secret::{Public, Secret, declassify};
use pqveil_primitives::transcript::Transcript;
use pqveil_proofs::kkw;

use super::Set;
use super::function::Function;
use super::protocol::Preimage;
use crate::Result;
use crate::blocks::format::{Kind, Scheme, seal_seed, unseal_seed};

const SEED_BYTES: usize = 32;
/// The length of the SHAKE256 digest that stands for a message.
pub const DIGEST_BYTES: usize = 64;

/// A secret key, expanded.
pub struct SigningKey {
    x: Secret<u8>,
    public: VerifyingKey,
}

impl SigningKey {
    /// The encoding of the key with this random `seed`.
    pub fn encode(set: &Set, seed: &[u8; SEED_BYTES]) -> Secret<u8> {
        seal_seed(set.header(Kind::SigningKey), seed)
    }

    /// Parses and expands a key.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (set, seed) = unseal_seed::<Set>(Kind::SigningKey, bytes, |_| SEED_BYTES)?;
        let level = set.params.level;
        let mut secrets = Transcript::new(level, "pqveil/1/kkw/key");
        secrets.append("header", &set.header(Kind::SigningKey)).append("seed", seed);
        let (x, matrix_seed) =
            (secrets.output("x").secret(level.bytes()), secrets.output("matrices").bytes(level.bytes()));
        declassify(&matrix_seed[..], Public::Published);
        let function = Function::expand(set, &matrix_seed);
        let y = function.evaluate(&x);
        let mut bytes = [&set.header(Kind::VerifyingKey)[..], &matrix_seed].concat();
        y.pack_into(&mut bytes);
        Ok(Self { x, public: VerifyingKey { bytes, preimage: Preimage { function, y } } })
    }

    /// The encoding of the public key.
    pub fn public_key(&self) -> &[u8] {
        &self.public.bytes
    }

    /// Signs a message's digest.
    pub fn sign(&self, digest: &[u8], context: &[u8], randomness: &[u8; 32]) -> Vec<u8> {
        let (preimage, transcript) = (&self.public.preimage, self.public.transcript(digest, context));
        let set = preimage.function.set;
        let mut signature = set.header(Kind::Signature).to_vec();
        kkw::prove(&set.params, preimage, transcript, &self.x, randomness, &mut signature);
        signature
    }
}

/// A public key, expanded.
pub struct VerifyingKey {
    bytes: Vec<u8>,
    preimage: Preimage,
}

impl VerifyingKey {
    /// The set, the matrices' seed and y in an encoding.
    pub fn decode(bytes: &[u8]) -> Result<(&'static Set, &[u8], TritVector)> {
        let kind = Kind::VerifyingKey;
        let (set, body) = Set::read_header(kind, bytes)?;
        let seed_bytes = set.params.level.bytes();
        let (seed, y) =
            kind.exactly(body, seed_bytes + TritVector::packed_bytes(set.output_trits))?.split_at(seed_bytes);
        Ok((set, seed, TritVector::unpack(set.output_trits, y).ok_or_else(|| kind.damaged())?))
    }

    /// Parses and expands a key.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (set, seed, y) = Self::decode(bytes)?;
        Ok(Self { bytes: bytes.to_vec(), preimage: Preimage { function: Function::expand(set, seed), y } })
    }

    fn transcript(&self, digest: &[u8], context: &[u8]) -> Transcript {
        let mut transcript = Transcript::new(self.preimage.function.set.params.level, "pqveil/1/kkw");
        transcript.append("key", &self.bytes).append("context", context).append("message", digest);
        transcript
    }

    /// Whether `signature`, which may be any bytes, is valid for a message's digest.
    #[must_use]
    pub fn verify(&self, digest: &[u8], context: &[u8], signature: &[u8]) -> bool {
        let set = self.preimage.function.set;
        signature.strip_prefix(&set.header(Kind::Signature)).is_some_and(|proof| {
            kkw::verify(&set.params, &self.preimage, self.transcript(digest, context), proof)
        })
    }

    /// The length of a whole signature, if `start` has this key's header.
    pub fn signature_bytes(&self, start: &[u8]) -> Option<usize> {
        let set = self.preimage.function.set;
        let header = set.header(Kind::Signature);
        start.starts_with(&header).then(|| header.len() + set.params.proof_bytes(&self.preimage))
    }
}
