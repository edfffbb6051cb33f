//! The holder's two halves of the proof: lines 4 to 6 and 13 to 15 of Algorithm 2 in *PoMFRIT*.

use pqveil_primitives::fields::BinaryField;
use pqveil_primitives::secret::{Secret, equal};
use pqveil_primitives::transcript::Transcript;
use pqveil_proofs::vole::Prover;
use pqveil_proofs::{ROOT_BYTES, SALT_BYTES};

use super::holder_key::HolderKey;
use super::statement::{self, BlindedPreimage, RAND_BYTES};
use crate::blind::{HolderState, IssuerPublicKey, TokenKind};
use crate::blocks::format::Kind;
use crate::{Code, Result};

/// The first half of a credential's proof. It is recomputed for the showing, so that only its seed is stored.
pub struct Commitment<F: BinaryField> {
    prover: Prover<F>,
    transcript: Transcript,
    rand: Secret<u8>,
    h: Vec<u8>,
    holder_key: Option<HolderKey>,
}

impl<F: BinaryField> Commitment<F> {
    pub fn new(
        key: &IssuerPublicKey,
        kind: TokenKind,
        seed: &[u8],
        message: &[u8],
        is_showing: bool,
    ) -> Self {
        let mut holder = statement::of_kind(key, "pqveil/1/blind/holder", kind);
        holder.append("seed", seed).append("message", message);
        let root = holder.output("root").secret(ROOT_BYTES);
        let salt = holder.output("salt").secret(SALT_BYTES);
        let rand = holder.output("rand").secret(RAND_BYTES);
        let has_holder_key = kind == TokenKind::HolderKey;
        let holder_key = (has_holder_key && is_showing).then(|| HolderKey::derive(key, &holder));
        let public_half = (has_holder_key && !is_showing).then(|| HolderKey::derive_public(key, &holder));

        let public_key = holder_key.as_ref().map(HolderKey::public_key).or(public_half.as_deref());
        let mut transcript = statement::begin(key, kind, public_key, message, &rand);
        let (root, salt) = root.first_chunk().zip(salt.first_chunk()).expect("whole seeds");
        let commit = if is_showing { Prover::commit_to_show } else { Prover::commit };
        let prover = commit(&key.proof, &mut transcript, root, salt);
        Self { h: statement::hashed_target(key, &transcript), prover, transcript, rand, holder_key }
    }

    /// The blinded target that the issuer inverts, `t = h + r`.
    pub fn target(&self) -> Secret<u8> {
        Secret::from_fn(self.h.len(), |i| self.h[i] ^ self.prover.random()[i])
    }
}

/// Makes the token for `context`. Showing again under it gives the same bytes.
pub fn show<F: BinaryField>(
    key: &IssuerPublicKey,
    state: &mut HolderState,
    context: &[u8],
) -> Result<Vec<u8>> {
    let kind = key.token_kind(state.purpose);
    let s = state.answer.as_deref().ok_or_else(|| Kind::Credential.damaged())?;
    let record = admit_context(key, kind, state, context)?;

    let Commitment { prover, mut transcript, rand, h, holder_key } =
        Commitment::<F>::new(key, kind, &state.seed, &state.message, true);
    let serial = transcript.digest("serial");
    statement::append_showing(&mut transcript, kind, &rand, context);
    let statement = BlindedPreimage { map: &key.map, h: &h, s };
    let proof = prover.prove(transcript, &statement).map_err(|_| Kind::Credential.damaged())?;

    let mut token = [&rand[..], &proof].concat();
    if let Some(holder_key) = holder_key {
        token.extend(holder_key.public_key());
        token.extend(holder_key.sign(key, &serial, context)?);
    }
    state.context_digest = record;
    Ok(token)
}

/// Refuses a context that would put a second proof on the credential's tree, and gives what to record of one that is not.
fn admit_context(
    key: &IssuerPublicKey,
    kind: TokenKind,
    state: &HolderState,
    context: &[u8],
) -> Result<Option<Vec<u8>>> {
    if kind == TokenKind::PrivacyPass && !context.is_empty() {
        let problem = "is for Privacy Pass, and takes no context. Leave the context out.";
        return Err(Kind::Credential.error(Code::InvalidArgument, problem));
    }
    if kind != TokenKind::Traceable {
        return Ok(None);
    }
    let digest = key.name.transcript("pqveil/1/blind/context").append("context", context).digest("digest");
    if state.context_digest.as_ref().is_some_and(|recorded| !equal(recorded, &digest)) {
        let problem = "has been shown under another context, and a second one would identify its holder. \
                       Use a new credential.";
        return Err(Kind::Credential.error(Code::AlreadyShown, problem));
    }
    Ok(Some(digest))
}
