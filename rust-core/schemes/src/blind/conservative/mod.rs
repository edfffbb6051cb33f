//! Algorithm 1 of *PoMFRIT* (section 5): hash and sign, on a commitment.
//!
//! The holder sends `com`, a hash of its message and a random r. The issuer picks a salt, and inverts the hash of
//! `com`, the salt and any metadata. A token proves knowledge of r, the salt and the preimage.
//!
//! Unlike there, the issuer's answer is no standard MAYO signature: it lacks round 3's linear term, which the proof
//! would have to derive.

mod hashes;
mod statement;

use core::marker::PhantomData;

use pqveil_primitives::fields::BinaryField;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::transcript::Transcript;
use pqveil_proofs::vole;

pub use hashes::{RainHashes, ShakeHashes};

use super::public_key::KeyName;
use super::{EarlierWork, HolderState, IssuerPublicKey, Protocol, Showing, Signed, TokenKind};
use crate::Result;
use crate::blocks::format::{Kind, Scheme};
use crate::blocks::trapdoor::PublicMap;
use hashes::{Hashes, opening_bytes};
use statement::{Secrets, SignedCommitment};

/// The conservative construction, with proofs over `F` of the hashes `H`.
pub struct Conservative<F, H>(PhantomData<fn() -> (F, H)>);

impl<F, H> Conservative<F, H> {
    /// Its only value.
    pub const PROTOCOL: Self = Self(PhantomData);
}

/// The commitment's r.
fn opening(key: &KeyName, seed: &[u8], message: &[u8]) -> Secret<u8> {
    let mut holder = key.transcript("pqveil/1/blind/holder");
    holder.append("seed", seed).append("message", message);
    holder.output("opening").secret(opening_bytes(key.params))
}

/// What a credential is on. Its digest is the serial.
fn begin(key: &KeyName, signed: Signed) -> Transcript {
    let mut transcript = key.transcript("pqveil/1/blind/conservative");
    transcript.append("message", signed.message).append("metadata", signed.metadata);
    transcript
}

impl<F: BinaryField, H: Hashes<F>> Protocol for Conservative<F, H> {
    fn proof(&self, key: &KeyName, map: &PublicMap) -> vole::Params {
        let signed = Signed { message: &[], metadata: &[] };
        vole::Params::new(
            key.params.tree,
            &SignedCommitment::<F, H>::new(key, map, signed, Secrets::default()),
        )
    }

    fn blind(
        &self,
        key: &IssuerPublicKey,
        _: TokenKind,
        seed: &[u8],
        message: &[u8],
        _: Option<&mut Vec<u8>>,
    ) -> Secret<u8> {
        let r = opening(&key.name, seed, message);
        H::commitment(&key.name, message).digest(&r, key.params().blinded_bytes())
    }

    fn target(&self, key: &KeyName, blinded: &[u8], metadata: &[u8], salt: &[u8]) -> Secret<u8> {
        H::target(key, metadata).digest(&Secret::concat(&[blinded, salt]), key.params.mayo.target_bytes())
    }

    fn show(
        &self,
        key: &IssuerPublicKey,
        state: &mut HolderState,
        context: &[u8],
        randomness: &[u8],
        _: EarlierWork,
    ) -> Result<Vec<u8>> {
        let (params, signed) = (key.params(), Signed { message: &state.message, metadata: &state.metadata });
        let answer = state.answer.as_deref().ok_or_else(|| Kind::Credential.damaged())?;
        let (salt, s) = answer.split_at(params.salt_bytes());
        let r = &opening(&key.name, &state.seed, signed.message);
        let statement = SignedCommitment::<F, H>::new(&key.name, &key.map, signed, Secrets { r, salt, s });
        let mut transcript = begin(&key.name, signed);
        transcript.append("context", context);
        vole::prove(params.tree, transcript, &statement, randomness).map_err(|_| Kind::Credential.damaged())
    }

    fn serial(
        &self,
        key: &IssuerPublicKey,
        _: TokenKind,
        signed: Signed,
        showing: Showing,
    ) -> Option<Vec<u8>> {
        let proof = showing.token.strip_prefix(&key.params().header(Kind::Token))?;
        let mut transcript = begin(&key.name, signed);
        let serial = transcript.digest("serial");
        transcript.append("context", showing.context);
        let statement = SignedCommitment::<F, H>::new(&key.name, &key.map, signed, Secrets::default());
        vole::verify(key.params().tree, transcript, &statement, proof).then_some(serial)
    }
}
