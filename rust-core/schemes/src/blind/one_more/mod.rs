//! Algorithm 2 of *PoMFRIT* (section 6): blind signatures from one-more MAYO.
//!
//! The holder commits to random rows r and hashes that commitment, with its message, to h. It asks the issuer
//! for a preimage s of `t = h + r`, which r hides perfectly. A token proves knowledge of s with `T*(s) = h + r`.
//!
//! Unlike there, h also binds the issuer's key and the values that the verifier recomputes, and a showing has a
//! context.

mod commitment;
mod holder_key;
mod prover;
mod secrets;
mod statement;
mod verifier;

use core::marker::PhantomData;

use pqveil_primitives::fields::BinaryField;
use pqveil_primitives::secret::Secret;
use pqveil_proofs::vole;

pub(super) use statement::RAND_BYTES;

use super::public_key::KeyName;
use super::{EarlierWork, HolderState, IssuerPublicKey, Protocol, Showing, Signed, TokenKind};
use crate::Result;
use crate::blocks::trapdoor::PublicMap;
use commitment::{Commitment, Occasion};
use secrets::Secrets;

/// The one-more construction, with proofs over `F`.
pub struct OneMore<F>(PhantomData<fn() -> F>);

impl<F> OneMore<F> {
    /// Its only value.
    pub const PROTOCOL: Self = Self(PhantomData);
}

impl<F: BinaryField> Protocol for OneMore<F> {
    fn proof(&self, key: &KeyName, map: &PublicMap) -> vole::Params {
        let h = &vec![0; key.params.mayo.target_bytes()];
        vole::Params::new::<F>(key.params.tree, &statement::BlindedPreimage { map, h, s: &[] })
    }

    fn blind(
        &self,
        key: &IssuerPublicKey,
        kind: TokenKind,
        seed: &[u8],
        message: &[u8],
        draft: Option<&mut Vec<u8>>,
    ) -> Secret<u8> {
        let secrets = Secrets::new(key, kind, seed, message);
        let commitment = Commitment::<F>::new(&secrets, Occasion::Request);
        if let Some(draft) = draft {
            *draft = commitment.draft(&secrets);
        }
        commitment.target(&secrets)
    }

    fn target(&self, _: &KeyName, blinded: &[u8], _: &[u8], _: &[u8]) -> Secret<u8> {
        Secret::copy_of(blinded)
    }

    fn prepare(&self, key: &IssuerPublicKey, state: &HolderState, draft: &[u8]) -> Result<Vec<u8>> {
        prover::prepare::<F>(key, state, draft)
    }

    fn show(
        &self,
        key: &IssuerPublicKey,
        state: &mut HolderState,
        context: &[u8],
        _: &[u8],
        earlier: EarlierWork,
    ) -> Result<Vec<u8>> {
        prover::show::<F>(key, state, context, earlier)
    }

    fn serial(
        &self,
        key: &IssuerPublicKey,
        kind: TokenKind,
        signed: Signed,
        showing: Showing,
    ) -> Option<Vec<u8>> {
        verifier::check::<F>(key, kind, signed.message, showing).map(|valid| valid.serial)
    }

    fn trace(&self, key: &IssuerPublicKey, message: &[u8], showings: [Showing; 2]) -> Option<Vec<u8>> {
        verifier::trace::<F>(key, message, showings)
    }
}
