//! Proofs of knowledge of a hash's preimage, bound to a context.

use pqveil_primitives::Level;
use pqveil_primitives::fields::Gf128;
use pqveil_primitives::secret::{Secret, equal};
use pqveil_primitives::simd::xor_into;
use pqveil_primitives::symmetric::{Sponge, rain};
use pqveil_primitives::transcript::Transcript;
use pqveil_proofs::Shape;
use pqveil_proofs::gadgets::{Batch, HashGadget, Rain, Shake256};
use pqveil_proofs::vole::{self, Relation};

use crate::format::{HEADER_BYTES, Kind, Scheme};
use crate::{Code, Error, Result};

/// The longest SHAKE256 preimage: eight blocks. Each adds about 12 KB to a `fast` proof.
pub const MAX_SHAKE_PREIMAGE_BYTES: usize = 8 * Shake256::RATE - 1;
/// Anyone can find preimages of a digest shorter than this.
const MIN_DIGEST_BYTES: usize = 16;
const DEFAULT_SHAKE_DIGEST_BYTES: usize = 32;

/// A trade of size against time. A proof's header names its own.
#[derive(Debug)]
pub struct Profile {
    id: u8,
    name: &'static str,
    repetitions: usize,
    depth: usize,
    opened_nodes: usize,
}

impl Scheme for Profile {
    const ALL: &'static [&'static Self] = &[
        &Self { id: 80, name: "fast", repetitions: 15, depth: 8, opened_nodes: 108 },
        &Self { id: 81, name: "short", repetitions: 10, depth: 12, opened_nodes: 111 },
    ];
    const NOUN: &'static str = "profile";

    fn id(&self) -> u8 {
        self.id
    }

    fn name(&self) -> &'static str {
        self.name
    }
}

impl Profile {
    /// A level-1 proof with this profile's tree, and just enough grinding for its degree.
    pub fn params(&self, witness_bytes: usize, degree: usize) -> vole::Params {
        let Self { repetitions, depth, opened_nodes, .. } = *self;
        let zero_bits = (Level::One.bits() - repetitions * depth) as u32 + degree.ilog2();
        let shape = Shape { level: Level::One, repetitions, depth, zero_bits, opened_nodes };
        vole::Params { shape, random_bytes: 0, witness_bytes, degree, relation_zero_bits: 0 }
    }
}

/// A hash function whose preimages can be proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hash {
    /// SHAKE256, with at most one block of output.
    Shake256,
    /// RainHash, on exactly 64 bytes.
    Rain,
}

impl Hash {
    /// The hash with this name in the API.
    pub fn named(name: &str) -> Result<Self> {
        match name {
            "shake256" => Ok(Self::Shake256),
            "rainhash" => Ok(Self::Rain),
            _ => Err(Error::new(Code::UnknownScheme, "There is no such hash. Use shake256 or rainhash.")),
        }
    }

    /// The digest of a `preimage`, of the usual length unless one is given.
    pub fn digest(self, preimage: &[u8], length: Option<usize>) -> Result<Vec<u8>> {
        let length =
            length.unwrap_or(if self == Self::Rain { rain::BYTES } else { DEFAULT_SHAKE_DIGEST_BYTES });
        self.check_lengths(preimage.len(), length)?;
        Ok(match self {
            Self::Shake256 => Sponge::shake256().absorb(preimage).bytes(length),
            Self::Rain => rain::hash(preimage, &mut Vec::with_capacity(rain::TRACE_BYTES))[..length].to_vec(),
        })
    }

    fn check_lengths(self, preimage_bytes: usize, digest_bytes: usize) -> Result<()> {
        let longest_digest = if self == Self::Rain { rain::BYTES } else { Shake256::RATE };
        if self == Self::Rain && preimage_bytes != rain::BYTES {
            return Err(Error::new(
                Code::InvalidArgument,
                "RainHash takes exactly 64 bytes. Pad or hash the secret first.",
            ));
        }
        if preimage_bytes > MAX_SHAKE_PREIMAGE_BYTES {
            let message =
                format!("A preimage has at most {MAX_SHAKE_PREIMAGE_BYTES} bytes. Hash the secret first.");
            return Err(Error::new(Code::TooLarge, message));
        }
        if !(MIN_DIGEST_BYTES..=longest_digest).contains(&digest_bytes) {
            let message =
                format!("This hash's digest must have {MIN_DIGEST_BYTES} to {longest_digest} bytes.");
            return Err(Error::new(Code::InvalidArgument, message));
        }
        Ok(())
    }
}

/// "I know this many bytes whose hash begins with this digest."
#[derive(Clone, Copy)]
pub struct Statement<'a> {
    hash: Hash,
    digest: &'a [u8],
    preimage_bytes: usize,
}

struct HashesTo<'a, G> {
    statement: Statement<'a>,
    gadget: &'a G,
    challenge: Sponge,
}

impl<G: HashGadget<Gf128>> Relation<Gf128> for HashesTo<'_, G> {
    fn evaluate(&self, delta: Gf128, keys: &[Gf128]) -> Gf128 {
        let (preimage, trace) = keys.split_at(8 * self.statement.preimage_bytes);
        let mut batch = Batch::new(delta, &self.challenge);
        let mut differences = batch.keys_of(self.statement.digest);
        xor_into(
            &mut differences,
            &self.gadget.constrain(preimage, trace, &mut batch)[..8 * self.statement.digest.len()],
        );
        batch.add_bits(&differences, batch.delta_power(G::DEGREE - 1));
        batch.sum()
    }
}

impl<'a> Statement<'a> {
    /// Checks the lengths.
    pub fn new(hash: Hash, digest: &'a [u8], preimage_bytes: usize) -> Result<Self> {
        hash.check_lengths(preimage_bytes, digest.len()).map(|()| Self { hash, digest, preimage_bytes })
    }

    fn begin<G: HashGadget<Gf128>>(self, profile: &Profile, context: &[u8]) -> (vole::Params, Transcript) {
        let mut transcript = Transcript::new(Level::One, "pqveil/1/proof/preimage");
        transcript.append("header", &profile.header(Kind::PreimageProof)).append("hash", &[self.hash as u8]);
        transcript
            .append("length", &(self.preimage_bytes as u32).to_le_bytes())
            .append("digest", self.digest);
        transcript.append("context", context);
        (profile.params(self.preimage_bytes + G::trace_bytes(self.preimage_bytes), G::DEGREE), transcript)
    }

    /// A proof, or an error if `preimage` is not one.
    pub fn prove(
        self,
        preimage: &[u8],
        profile: &Profile,
        context: &[u8],
        randomness: &[u8; 32],
    ) -> Result<Vec<u8>> {
        let proof = match self.hash {
            _ if preimage.len() != self.preimage_bytes => None,
            Hash::Shake256 => self.prove_with(&Shake256::after(&[]), preimage, profile, context, randomness),
            Hash::Rain => self.prove_with(&Rain, preimage, profile, context, randomness),
        };
        let refusal = || {
            Error::new(
                Code::Unsatisfied,
                "The preimage does not have this length and digest, so there is no proof.",
            )
        };
        Ok([&profile.header(Kind::PreimageProof)[..], &proof.ok_or_else(refusal)?].concat())
    }

    fn prove_with<G: HashGadget<Gf128>>(
        self,
        gadget: &G,
        preimage: &[u8],
        profile: &Profile,
        context: &[u8],
        randomness: &[u8],
    ) -> Option<Vec<u8>> {
        let (params, transcript) = self.begin::<G>(profile, context);
        let mut is_true = false;
        let witness = Secret::build(params.witness_bytes, |witness| {
            witness.extend(preimage);
            is_true = equal(&gadget.evaluate(preimage, witness)[..self.digest.len()], self.digest);
        });
        let relation =
            |challenge: &mut Sponge| HashesTo { statement: self, gadget, challenge: challenge.fork() };
        is_true.then(|| vole::prove(&params, transcript, &witness, randomness, relation))
    }

    /// Whether `proof`, which may be any bytes, is valid under one of the `profiles`.
    #[must_use]
    pub fn verify(self, proof: &[u8], profiles: &[&Profile], context: &[u8]) -> bool {
        profiles.iter().find(|profile| proof.starts_with(&profile.header(Kind::PreimageProof))).is_some_and(
            |profile| match self.hash {
                Hash::Shake256 => {
                    self.verify_with(&Shake256::after(&[]), &proof[HEADER_BYTES..], profile, context)
                }
                Hash::Rain => self.verify_with(&Rain, &proof[HEADER_BYTES..], profile, context),
            },
        )
    }

    fn verify_with<G: HashGadget<Gf128>>(
        self,
        gadget: &G,
        proof: &[u8],
        profile: &Profile,
        context: &[u8],
    ) -> bool {
        let (params, transcript) = self.begin::<G>(profile, context);
        vole::verify(&params, transcript, proof, |challenge| HashesTo {
            statement: self,
            gadget,
            challenge: challenge.fork(),
        })
    }
}
