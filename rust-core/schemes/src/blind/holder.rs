//! The holder's three steps. The issuer knows s, so everything here runs in constant time in it.
//!
//! [`request`] is Sig₁ in both algorithms of *PoMFRIT*. Sig₃ is split, since the context comes later: [`finalize`]
//! checks the response, and [`show`] proves.

use pqveil_primitives::secret::{Secret, equal};

use super::{HolderState, IssuerPublicKey, Purpose, Signed};
use crate::blocks::format::{Kind, Scheme};
use crate::{Code, Result};

/// The length of the random seed that a request grows from, and of the randomness for a showing.
pub const REQUEST_SEED_BYTES: usize = 32;

/// Work that a showing need not do again.
#[derive(Clone, Copy)]
pub enum EarlierWork<'a> {
    /// What [`request_with`] gave. Any other bytes, or none, only make the showing slower.
    Draft(&'a [u8]),
    /// What [`prepare`] gave. Any other bytes are refused.
    Prepared(&'a [u8]),
}

/// Starts a credential, from a fresh random `seed`.
pub fn request(
    key: &IssuerPublicKey,
    purpose: Purpose,
    signed: Signed,
    seed: &[u8; REQUEST_SEED_BYTES],
) -> Result<HolderState> {
    request_with(key, purpose, signed, seed, None)
}

/// The same. A one-more scheme also fills in the `draft`, which is its proof's first half, encrypted under the seed. That
/// is for memory only: its layout may change in any release.
pub fn request_with(
    key: &IssuerPublicKey,
    purpose: Purpose,
    signed: Signed,
    seed: &[u8; REQUEST_SEED_BYTES],
    draft: Option<&mut Vec<u8>>,
) -> Result<HolderState> {
    key.params().check_metadata(signed.metadata)?;
    Ok(HolderState {
        blinded: key.name.protocol.blind(key, key.token_kind(purpose), seed, signed.message, draft),
        purpose,
        seed: Secret::copy_of(seed),
        message: Secret::copy_of(signed.message),
        metadata: signed.metadata.to_vec(),
        answer: None,
        context_digest: None,
    })
}

/// Takes the issuer's response. On an error, or given the same response again, `state` is unchanged.
pub fn finalize(key: &IssuerPublicKey, state: &mut HolderState, response: &[u8]) -> Result<()> {
    let kind = Kind::Response;
    let answer = kind.exactly(key.params().expect_header(kind, response)?, key.params().answer_bytes())?;
    if !state.is_answered_by(key, answer) {
        let problem =
            "does not answer this request: it is damaged, or is for another request, key or metadata.";
        return Err(kind.error(Code::InvalidResponse, &[problem, " Ask again."].concat()));
    }
    // In a one-more scheme, proofs of two preimages on one commitment would reveal the request.
    if !equal(state.answer.get_or_insert_with(|| Secret::copy_of(answer)), answer) {
        let problem = "has already taken another response. Use the credential which that one gave.";
        return Err(Kind::PendingCredential.error(Code::AlreadyFinalized, problem));
    }
    Ok(())
}

/// All of a showing that no context changes, in a stored form. There is none if the proof takes the context.
pub fn prepare(key: &IssuerPublicKey, state: &HolderState, draft: &[u8]) -> Result<Option<Vec<u8>>> {
    if !key.token_kind(state.purpose).has_one_proof() {
        return Ok(None);
    }
    key.name.protocol.prepare(key, state, draft).map(Some)
}

/// Makes a token for `context`. A traceable credential is tied to it from then on. Only a conservative one reads
/// `randomness`.
pub fn show(
    key: &IssuerPublicKey,
    state: &mut HolderState,
    context: &[u8],
    randomness: &[u8; REQUEST_SEED_BYTES],
) -> Result<Vec<u8>> {
    show_with(key, state, context, randomness, EarlierWork::Draft(&[]))
}

/// The same token, sooner.
pub fn show_with(
    key: &IssuerPublicKey,
    state: &mut HolderState,
    context: &[u8],
    randomness: &[u8; REQUEST_SEED_BYTES],
    earlier: EarlierWork,
) -> Result<Vec<u8>> {
    if matches!(earlier, EarlierWork::Prepared(_)) && !key.token_kind(state.purpose).has_one_proof() {
        let problem = "is of another credential. Leave it out.";
        return Err(Kind::PreparedShowing.error(Code::Malformed, problem));
    }
    let body = key.name.protocol.show(key, state, context, randomness, earlier)?;
    Ok([&key.params().header(Kind::Token)[..], &body].concat())
}
