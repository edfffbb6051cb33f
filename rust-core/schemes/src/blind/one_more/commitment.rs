//! The first half of the holder's proof: lines 4 to 6 of Algorithm 2 in *PoMFRIT*.

use pqveil_primitives::fields::BinaryField;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::transcript::Transcript;
use pqveil_proofs::vole::Prover;
use pqveil_proofs::{ROOT_BYTES, SALT_BYTES};

use super::holder_key::HolderKey;
use super::secrets::Secrets;
use super::statement::{self, RAND_BYTES};
use crate::blind::TokenKind;

const DRAFT: &str = "draft";

/// When the first half is needed.
#[derive(Clone, Copy)]
pub enum Occasion<'a> {
    Request,
    /// `holder_key` is there if the caller needs it anyway.
    Proof {
        draft: &'a [u8],
        holder_key: Option<&'a HolderKey>,
    },
}

/// The first half of a credential's proof. Only its seed is stored, so it is made again unless there is a draft of it.
pub struct Commitment<F: BinaryField> {
    pub prover: Prover<F>,
    pub transcript: Transcript,
    pub rand: Secret<u8>,
}

impl<F: BinaryField> Commitment<F> {
    pub fn new(secrets: &Secrets, occasion: Occasion) -> Self {
        let &Secrets { key, kind, message, .. } = secrets;
        let root = secrets.derive("root", ROOT_BYTES);
        let salt = secrets.derive("salt", SALT_BYTES);
        let rand = secrets.derive("rand", RAND_BYTES);
        let (root, salt) = root.first_chunk().zip(salt.first_chunk()).expect("whole seeds");

        let (commit, holder_key) = match occasion {
            Occasion::Request => (Prover::commit as fn(&_, &mut _, &_, &_) -> _, None),
            Occasion::Proof { draft, holder_key } => {
                // Any other draft is ignored, since the seed gives the same first half.
                if let Some(saved) = secrets.unlock(DRAFT, draft) {
                    let (prover, transcript) = Prover::resume(&key.proof, &saved, root, salt);
                    return Self { prover, transcript, rand };
                }
                (Prover::commit_to_show as _, holder_key)
            }
        };
        let is_missing = kind == TokenKind::HolderKey && holder_key.is_none();
        let public_half = is_missing.then(|| HolderKey::derive_public(secrets));
        let public_key = holder_key.map(HolderKey::public_key).or(public_half.as_deref());
        let mut transcript = statement::begin(key, kind, public_key, message, &rand);
        Self { prover: commit(&key.proof, &mut transcript, root, salt), transcript, rand }
    }

    /// The blinded target that the issuer inverts, `t = h + r`.
    pub fn target(&self, secrets: &Secrets) -> Secret<u8> {
        let h = statement::hashed_target(secrets.key, &self.transcript);
        Secret::from_fn(h.len(), |i| h[i] ^ self.prover.random()[i])
    }

    /// This first half, locked so that only the same credential can go on from it, and only if it is intact.
    pub fn draft(&self, secrets: &Secrets) -> Vec<u8> {
        secrets.lock(DRAFT, &self.prover.save(&self.transcript))
    }
}
