//! Algorithm 1 of the paper: hash and sign, on a commitment.
//!
//! The holder sends `com`, a hash of its message and a random r. The issuer picks a salt, and inverts the hash of
//! `com`, the salt and any metadata. A token proves knowledge of r, the salt and the preimage.

mod hashes;
mod relation;

use core::marker::PhantomData;

use pqveil_primitives::fields::BinaryField;
use pqveil_primitives::secret::{Secret, equal};
use pqveil_primitives::transcript::Transcript;
use pqveil_proofs::vole;

pub use hashes::{RainHashes, ShakeHashes};
pub(super) use hashes::{opening_bytes, trace_bytes};

use super::public_key::KeyName;
use super::{HolderState, IssuerPublicKey, Protocol, Showing, Signed, TokenKind};
use crate::Result;
use crate::format::{Kind, Scheme};
use hashes::Hashes;
use relation::SignedCommitment;

/// The conservative construction, with proofs over `F` of the hashes `H`.
pub struct Conservative<F, H>(PhantomData<(F, H)>);

impl<F, H> Conservative<F, H> {
    /// Its only value.
    pub const PROTOCOL: Self = Self(PhantomData);
}

/// The commitment's r.
fn opening(key: &KeyName, seed: &[u8], message: &[u8]) -> Secret<u8> {
    let mut holder = key.transcript("pqveil/1/blind/holder");
    holder.append("seed", seed).append("message", message);
    holder.output("opening").secret(opening_bytes(key.params.construction, key.params.level()))
}

/// What a credential is on. Its digest is the serial.
fn statement(key: &KeyName, signed: Signed) -> Transcript {
    let mut transcript = key.transcript("pqveil/1/blind/conservative");
    transcript.append("message", signed.message).append("metadata", signed.metadata);
    transcript
}

impl<F: BinaryField, H: Hashes<F>> Protocol for Conservative<F, H> {
    fn blind(&self, key: &IssuerPublicKey, _: TokenKind, seed: &[u8], message: &[u8]) -> Secret<u8> {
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
    ) -> Result<Vec<u8>> {
        let (params, signed) = (key.params(), Signed { message: &state.message, metadata: &state.metadata });
        let answer = state.answer.as_deref().ok_or_else(|| Kind::Credential.damaged())?;
        let (salt, preimage) = answer.split_at(params.salt_bytes());
        let (r, image) = (opening(&key.name, &state.seed, signed.message), key.map.evaluate(preimage));
        let mut is_true = false;
        let witness = Secret::build(params.proof.witness_bytes, |witness| {
            for part in [&r, salt, preimage, &image.quotient] {
                witness.extend(part);
            }
            let com = H::commitment(&key.name, signed.message).evaluate(&r, witness);
            let input = Secret::concat(&[&com[..params.blinded_bytes()], salt]);
            let target = H::target(&key.name, signed.metadata).evaluate(&input, witness);
            is_true = equal(&image.value, &target[..image.value.len()]);
        });
        // A proof of a false statement would not be zero-knowledge.
        if !is_true {
            return Err(Kind::Credential.damaged());
        }

        let mut transcript = statement(&key.name, signed);
        transcript.append("context", context);
        Ok(vole::prove(&params.proof, transcript, &witness, randomness, |challenge| {
            SignedCommitment::<F, H>::new(key, signed, challenge)
        }))
    }

    fn serial(
        &self,
        key: &IssuerPublicKey,
        _: TokenKind,
        signed: Signed,
        showing: Showing,
    ) -> Option<Vec<u8>> {
        let proof = showing.token.strip_prefix(&key.params().header(Kind::Token))?;
        let mut transcript = statement(&key.name, signed);
        let serial = transcript.digest("serial");
        transcript.append("context", showing.context);
        vole::verify(&key.params().proof, transcript, proof, |challenge| {
            SignedCommitment::<F, H>::new(key, signed, challenge)
        })
        .then_some(serial)
    }
}
