//! Signing and verifying: Figure 8 of *Improved Alternating-Moduli PRFs* under Fiat–Shamir, on a transcript that binds
//! the message.

use pqveil_primitives::Level;
use pqveil_primitives::transcript::Transcript;
use pqveil_proofs::{ROOT_BYTES, SALT_BYTES, mpcith};

use super::check::{self, PreimageCheck};
use super::{KeyScheme, Profile, Ring, SEED_BYTES, SigningKey, VerifyingKey};
use crate::Result;
use crate::blocks::format::{HEADER_BYTES, Kind, Scheme};
use crate::blocks::message::Signed;

/// Who may have made a signature.
#[derive(Clone, Copy)]
pub enum Signers<'a> {
    /// A plain signature.
    One(&'a VerifyingKey),
    /// A ring signature.
    AnyOf(&'a Ring),
}

impl Signers<'_> {
    pub(super) fn scheme(self) -> &'static KeyScheme {
        match self {
            Self::One(key) => key.scheme,
            Self::AnyOf(ring) => ring.scheme,
        }
    }

    /// A signature's header has its keys' version and its profile's number.
    fn header(self, profile: &Profile) -> [u8; HEADER_BYTES] {
        let kind = match self {
            Self::One(_) => Kind::Signature,
            Self::AnyOf(_) => Kind::RingSignature,
        };
        [self.scheme().version(), kind as u8, profile.id()]
    }

    /// The length of a whole signature, if `start` has a header that these signers write.
    pub fn signature_bytes(self, start: &[u8]) -> Option<usize> {
        let profile = Profile::ALL.iter().find(|profile| start.starts_with(&self.header(profile)))?;
        let members = match self {
            Self::One(_) => None,
            Self::AnyOf(ring) => Some(ring.size()),
        };
        Some(HEADER_BYTES + check::params(self.scheme(), profile.shape, members).proof_bytes())
    }

    /// The proof's dimensions, and the transcript of its statement. The header has the version, mode and profile.
    fn statement(self, profile: &Profile, signed: Signed) -> (mpcith::Params, Transcript) {
        let (name, members) = match self {
            Self::One(key) => (key.bytes(), None),
            Self::AnyOf(ring) => (ring.digest.as_slice(), Some(ring.size())),
        };
        let mut transcript = Transcript::new(Level::One, "pqveil/1/sign/signature");
        transcript.append("header", &self.header(profile)).append("signers", name);
        transcript.append("context", signed.context).append("message", signed.message_digest);
        (check::params(self.scheme(), profile.shape, members), transcript)
    }
}

/// Signs as `key` alone, or as some member of a `ring`.
pub fn sign(
    key: &SigningKey,
    ring: Option<&Ring>,
    profile: &Profile,
    signed: Signed,
    randomness: &[u8; SEED_BYTES],
) -> Result<Vec<u8>> {
    let public_key = key.public_key();
    let unit = ring.map(|ring| ring.selector(public_key)).transpose()?;
    let signers = ring.map_or(Signers::One(public_key), Signers::AnyOf);
    let (params, transcript) = signers.statement(profile, signed);

    // Two proofs on one tree give the key away, so the tree depends on the whole statement, not on luck alone.
    let mut hedge = Transcript::new(Level::One, "pqveil/1/sign/hedge");
    hedge
        .append("seed", &key.seed)
        .append("randomness", randomness)
        .append("statement", &transcript.digest("hedge"));
    let (root, salt) = (hedge.output("root").secret(ROOT_BYTES), hedge.output("salt").bytes(SALT_BYTES));
    let seeds = root.first_chunk().zip(salt.first_chunk()).expect("whole seeds");

    let witness = |random: &_| check::witness(signers.scheme(), &key.x, unit.as_ref(), random);
    let check = |seed: &_| PreimageCheck::new(signers, key.image.first(), seed);
    let proof = mpcith::prove(&params, transcript, seeds, witness, check);
    Ok([&signers.header(profile)[..], &proof].concat())
}

/// Whether `signature`, which may be any bytes, is valid under one of the `profiles`.
#[must_use]
pub fn verify(signers: Signers, profiles: &[&Profile], signed: Signed, signature: &[u8]) -> bool {
    profiles.iter().find(|profile| signature.starts_with(&signers.header(profile))).is_some_and(|profile| {
        let (params, transcript) = signers.statement(profile, signed);
        mpcith::verify(&params, transcript, &signature[HEADER_BYTES..], |seed| {
            PreimageCheck::new(signers, None, seed)
        })
    })
}

/// What a signature's header claims: its keys' scheme, its profile, and whether a ring made it.
pub fn read_header(signature: &[u8]) -> Option<(&'static KeyScheme, &'static Profile, bool)> {
    let &[version, kind, id] = signature.first_chunk()?;
    let scheme = KeyScheme::ALL.iter().find(|scheme| scheme.version() == version)?;
    let profile = Profile::ALL.iter().find(|profile| profile.id() == id)?;
    let is_ring = kind == Kind::RingSignature as u8;
    (is_ring || kind == Kind::Signature as u8).then_some((scheme, profile, is_ring))
}
