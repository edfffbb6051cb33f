//! The second half of the holder's proof, which is lines 13 to 15 of Algorithm 2 in *PoMFRIT*, and the token around it.

use pqveil_primitives::fields::BinaryField;
use pqveil_primitives::secret::{Secret, equal};

use super::commitment::{Commitment, Occasion};
use super::holder_key::HolderKey;
use super::secrets::Secrets;
use super::statement::{self, BlindedPreimage, RAND_BYTES};
use crate::blind::{EarlierWork, HolderState, IssuerPublicKey, TokenKind};
use crate::blocks::format::{Kind, Scheme};
use crate::{Code, Result};

const PREPARED: &str = "prepared";

/// The serial, `rand` and the proof.
#[inline(never)]
fn prove<F: BinaryField>(
    secrets: &Secrets,
    state: &HolderState,
    context: &[u8],
    occasion: Occasion,
) -> Result<Secret<u8>> {
    let s = state.answer.as_deref().ok_or_else(|| Kind::Credential.damaged())?;
    let Commitment { prover, mut transcript, rand } = Commitment::<F>::new(secrets, occasion);
    let (serial, h) = (transcript.digest("serial"), statement::hashed_target(secrets.key, &transcript));
    statement::append_showing(&mut transcript, secrets.kind, &rand, context);
    let statement = BlindedPreimage { map: &secrets.key.map, h: &h, s };
    let proof = prover.prove(transcript, &statement).map_err(|_| Kind::Credential.damaged())?;
    Ok(Secret::concat(&[&serial, &rand, &proof]))
}

/// The credential's one proof, locked to it.
pub fn prepare<F: BinaryField>(key: &IssuerPublicKey, state: &HolderState, draft: &[u8]) -> Result<Vec<u8>> {
    let secrets = Secrets::of(key, state);
    let proved = prove::<F>(&secrets, state, &[], Occasion::Proof { draft, holder_key: None })?;
    let header = key.params().header(Kind::PreparedShowing);
    Ok([&header, key.name.hint(), &secrets.lock(PREPARED, &proved)].concat())
}

/// What [`prove`] gave to [`prepare`]. Nothing is proved from stored bytes, so none can lead to a second proof.
fn read_prepared(secrets: &Secrets, prepared: &[u8]) -> Result<Secret<u8>> {
    let (key, kind) = (secrets.key, Kind::PreparedShowing);
    let length = 2 * key.params().level().digest_bytes() + RAND_BYTES + key.proof.proof_bytes();
    let locked = kind.exactly(key.name.expect_own(kind, prepared)?, length)?;
    let problem = "is damaged, or is of another credential. Leave it out.";
    secrets.unlock(PREPARED, locked).ok_or_else(|| kind.error(Code::Malformed, problem))
}

/// Makes the token for `context`. Showing again under it gives the same bytes, whatever work was done `earlier`.
pub fn show<F: BinaryField>(
    key: &IssuerPublicKey,
    state: &mut HolderState,
    context: &[u8],
    earlier: EarlierWork,
) -> Result<Vec<u8>> {
    let secrets = Secrets::of(key, state);
    let record = admit_context(key, secrets.kind, state, context)?;
    let holder_key = (secrets.kind == TokenKind::HolderKey).then(|| HolderKey::derive(&secrets));
    let proved = match earlier {
        EarlierWork::Prepared(prepared) => read_prepared(&secrets, prepared),
        EarlierWork::Draft(draft) => {
            prove::<F>(&secrets, state, context, Occasion::Proof { draft, holder_key: holder_key.as_ref() })
        }
    }?;

    let (serial, proof) = proved.split_at(key.params().level().digest_bytes());
    let token = match holder_key {
        Some(holder_key) => {
            [proof, holder_key.public_key(), &holder_key.sign(key, serial, context)?].concat()
        }
        None => proof.to_vec(),
    };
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
