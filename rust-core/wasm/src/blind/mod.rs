//! The exports behind `pqveil/blind`.
//!
//! Between calls, a holder's `state` is in the form of a stored pending credential.

mod protocols;

use std::rc::Rc;

use pqveil_export::{Value, export};
use pqveil_primitives::secret::Secret;
use pqveil_schemes::Result;
use pqveil_schemes::blind::{
    self, EarlierWork, HolderState, IssuerKey, IssuerPublicKey, Params, Purpose, Showing, Signed, Stage,
};
use pqveil_schemes::blocks::format::{Kind, Scheme};

use crate::keys::{KeyName, seed};
use crate::reply::Hex;
use protocols::protocol;

crate::cached_key_exports!(
    IssuerKey = |bytes| IssuerKey::from_bytes(protocol, bytes),
    IssuerPublicKey = |bytes| IssuerPublicKey::from_bytes(protocol, bytes),
);
crate::text_exports!(Params, Kind::IssuerSecretKey, Kind::IssuerPublicKey);

fn state_kind(is_credential: bool) -> Kind {
    if is_credential { Kind::Credential } else { Kind::PendingCredential }
}

fn purpose(is_for_privacy_pass: bool) -> Purpose {
    if is_for_privacy_pass { Purpose::PrivacyPass } else { Purpose::General }
}

fn resume(key: &[u8], state: &[u8]) -> Result<(Rc<IssuerPublicKey>, HolderState)> {
    let key = public_key(key)?;
    let state = HolderState::from_own_bytes(&key, Kind::PendingCredential, state)?;
    Ok((key, state))
}

/// The name of a key's scheme, which may be another module's.
#[export]
fn scheme_of(is_secret: bool, key: &[u8]) -> Result<&'static str> {
    let kind = if is_secret { Kind::IssuerSecretKey } else { Kind::IssuerPublicKey };
    Ok(Params::read_header(kind, key)?.0.name())
}

/// A new secret key, of any module's scheme.
#[export]
fn generate(scheme: &str, is_tracing: bool, randomness: &[u8]) -> Result<Secret<u8>> {
    IssuerKey::encode(scheme, is_tracing, seed(randomness))
}

/// Checks a public key.
#[export]
fn read_public_key(key: &[u8]) -> Result<KeyName> {
    Ok(KeyName::new(public_key(key)?.params().name(), key))
}

#[derive(Value)]
struct KeyFacts {
    request_bytes: usize,
    response_bytes: usize,
    token_bytes: usize,
    format: usize,
    is_tracing: bool,
    token_kind: &'static str,
}

/// What a public key gives, for one purpose.
#[export]
fn describe_key(key: &[u8], is_for_privacy_pass: bool) -> Result<KeyFacts> {
    let (key, purpose) = (public_key(key)?, purpose(is_for_privacy_pass));
    Ok(KeyFacts {
        request_bytes: key.params().request_bytes(),
        response_bytes: key.params().response_bytes(),
        token_bytes: key.token_bytes(purpose),
        format: key.params().version().into(),
        is_tracing: key.is_tracing(),
        token_kind: key.token_kind(purpose).name(),
    })
}

/// A holder's state, with the parts of it that users can read.
#[derive(Value)]
struct Holding {
    state: Secret<u8>,
    request: Vec<u8>,
    message: Secret<u8>,
    metadata: Secret<u8>,
    is_shown: bool,
    draft_name: Vec<u8>,
    /// Empty, except from a request in a one-more scheme.
    draft: Vec<u8>,
}

impl Holding {
    fn new(key: &IssuerPublicKey, state: &HolderState, draft: Vec<u8>) -> Self {
        Self {
            state: state.to_bytes(key, Kind::PendingCredential),
            request: state.request(key),
            message: Secret::copy_of(state.message()),
            metadata: Secret::copy_of(state.metadata()),
            is_shown: state.stage() == Stage::Shown,
            draft_name: state.draft_name(key),
            draft,
        }
    }
}

/// Starts a credential.
#[export]
fn request(
    key: &[u8],
    is_for_privacy_pass: bool,
    message: &[u8],
    metadata: &[u8],
    randomness: &[u8],
) -> Result<Holding> {
    let (key, signed) = (public_key(key)?, Signed { message, metadata });
    let mut draft = Vec::new();
    let state =
        blind::request_with(&key, purpose(is_for_privacy_pass), signed, seed(randomness), Some(&mut draft))?;
    Ok(Holding::new(&key, &state, draft))
}

/// Checks a stored state.
#[export]
fn read_state(key: &[u8], is_credential: bool, stored: &[u8]) -> Result<Holding> {
    let key = public_key(key)?;
    Ok(Holding::new(&key, &HolderState::from_bytes(&key, state_kind(is_credential), stored)?, Vec::new()))
}

/// A state's stored form.
#[export]
fn write_state(key: &[u8], is_credential: bool, state: &[u8]) -> Result<Secret<u8>> {
    let (key, state) = resume(key, state)?;
    Ok(state.to_bytes(&key, state_kind(is_credential)))
}

/// The response to a request.
#[export]
fn issue(key: &[u8], request: &[u8], metadata: &[u8], randomness: &[u8]) -> Result<Secret<u8>> {
    SECRET_KEYS.with(|keys| keys.sign_with(key, |key| key.issue(request, metadata, seed(randomness))))
}

/// The next state.
#[export]
fn finalize(key: &[u8], state: &[u8], response: &[u8]) -> Result<Secret<u8>> {
    let (key, mut state) = resume(key, state)?;
    blind::finalize(&key, &mut state, response)?;
    Ok(state.to_bytes(&key, Kind::PendingCredential))
}

/// A prepared showing, if the credential can have one.
#[export]
fn prepare(key: &[u8], state: &[u8], draft: &[u8]) -> Result<Option<Vec<u8>>> {
    let (key, state) = resume(key, state)?;
    blind::prepare(&key, &state, draft)
}

#[derive(Value)]
struct Shown {
    state: Secret<u8>,
    token: Vec<u8>,
    /// Whether the state is now tied to its context.
    is_shown: bool,
}

/// A token, and the next state. `earlier` is a prepared showing, or else a draft or nothing.
#[export]
fn show(
    key: &[u8],
    state: &[u8],
    context: &[u8],
    randomness: &[u8],
    is_prepared: bool,
    earlier: &[u8],
) -> Result<Shown> {
    let (key, mut state) = resume(key, state)?;
    let earlier = if is_prepared { EarlierWork::Prepared(earlier) } else { EarlierWork::Draft(earlier) };
    let token = blind::show_with(&key, &mut state, context, seed(randomness), earlier)?;
    Ok(Shown {
        state: state.to_bytes(&key, Kind::PendingCredential),
        token,
        is_shown: state.stage() == Stage::Shown,
    })
}

/// A token's serial, if it is valid.
#[export]
fn serial(
    key: &[u8],
    is_for_privacy_pass: bool,
    message: &[u8],
    metadata: &[u8],
    token: &[u8],
    context: &[u8],
) -> Result<Option<Hex>> {
    let (signed, showing) = (Signed { message, metadata }, Showing { token, context });
    Ok(blind::serial(&*public_key(key)?, purpose(is_for_privacy_pass), signed, showing)?.map(Hex))
}

/// A request's id.
#[export]
fn request_id(key: &[u8], request: &[u8]) -> Result<Hex> {
    public_key(key)?.request_id(request).map(Hex)
}

/// The id of the request behind two showings, if they are of one credential.
#[export]
fn trace(
    key: &[u8],
    message: &[u8],
    token: &[u8],
    context: &[u8],
    token2: &[u8],
    context2: &[u8],
) -> Result<Option<Hex>> {
    let showings = [Showing { token, context }, Showing { token: token2, context: context2 }];
    Ok(blind::trace(&*public_key(key)?, message, showings)?.map(Hex))
}
