//! Proofs of knowledge of a hash's preimage, bound to a context.
//!
//! The statement is one of the hash gadgets of *Concretely Efficient Blind Signatures Based on VOLE-in-the-Head Proofs
//! and the MAYO Trapdoor* (*PoMFRIT*), with no trapdoor, proved by [`pqveil_proofs::vole`].

use pqveil_primitives::Level;
use pqveil_primitives::fields::Gf128;
use pqveil_primitives::symmetric::{Sponge, rain};
use pqveil_primitives::transcript::Transcript;
use pqveil_proofs::constraints::{self, Constraints};
use pqveil_proofs::gadgets::{HashGadget, Rain, Shake256};
use pqveil_proofs::vole::{self, Tree};

use crate::blocks::format::{HEADER_BYTES, Kind, Scheme};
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
    pub(crate) tree: Tree,
}

impl Scheme for Profile {
    const ALL: &'static [&'static Self] = &[
        &Self { id: 80, name: "fast", tree: Tree { repetitions: 15, depth: 8, opened_nodes: 108 } },
        &Self { id: 81, name: "short", tree: Tree { repetitions: 10, depth: 12, opened_nodes: 111 } },
    ];
    const NOUN: &'static str = "profile";

    fn id(&self) -> u8 {
        self.id
    }

    fn name(&self) -> &'static str {
        self.name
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
            Self::Rain => Rain.digest(preimage)[..length].to_vec(),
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

impl<'a> Statement<'a> {
    /// Checks the lengths.
    pub fn new(hash: Hash, digest: &'a [u8], preimage_bytes: usize) -> Result<Self> {
        hash.check_lengths(preimage_bytes, digest.len()).map(|()| Self { hash, digest, preimage_bytes })
    }

    /// The verifier leaves the `preimage` empty.
    fn constraints(self, preimage: &[u8]) -> impl constraints::Statement<Gf128> {
        move |cs: &mut Constraints<Gf128>| {
            let input = cs.witness(8 * self.preimage_bytes, || preimage);
            let output = match self.hash {
                Hash::Shake256 => Shake256::after(&[]).constrain(cs, "hash", &input),
                Hash::Rain => Rain.constrain(cs, "hash", &input),
            };
            cs.assert_equal("digest", cs.public(self.digest), &output.slice(0..8 * self.digest.len()));
        }
    }

    fn transcript(self, header: &[u8], context: &[u8]) -> Transcript {
        let mut transcript = Transcript::new(Level::One, "pqveil/1/proof/preimage");
        transcript.append("header", header).append("hash", &[self.hash as u8]);
        transcript.append("length", &(self.preimage_bytes as u32).to_le_bytes());
        transcript.append("digest", self.digest).append("context", context);
        transcript
    }

    /// A proof, or an error if `preimage` is not one.
    pub fn prove(
        self,
        preimage: &[u8],
        profile: &Profile,
        context: &[u8],
        randomness: &[u8; 32],
    ) -> Result<Vec<u8>> {
        let refusal = || {
            Error::new(
                Code::Unsatisfied,
                "The preimage does not have this length and digest, so there is no proof.",
            )
        };
        if preimage.len() != self.preimage_bytes {
            return Err(refusal());
        }
        let header = profile.header(Kind::PreimageProof);
        let proof = vole::prove(
            profile.tree,
            self.transcript(&header, context),
            &self.constraints(preimage),
            randomness,
        );
        Ok([&header[..], &proof.map_err(|_| refusal())?].concat())
    }

    /// Whether `proof`, which may be any bytes, is valid under one of the `profiles`.
    #[must_use]
    pub fn verify(self, proof: &[u8], profiles: &[&Profile], context: &[u8]) -> bool {
        profiles.iter().find(|profile| proof.starts_with(&profile.header(Kind::PreimageProof))).is_some_and(
            |profile| {
                let (header, proof) = proof.split_at(HEADER_BYTES);
                vole::verify(profile.tree, self.transcript(header, context), &self.constraints(&[]), proof)
            },
        )
    }
}
