//! A credential's way from its request to its verification. Balances share the stored state.

use pqveil_export::{Value, export};
use pqveil_primitives::secret::Secret;
use pqveil_schemes::Result;
use pqveil_schemes::credential::request::{self, Terms};
use pqveil_schemes::credential::showing::{self, Showing};
use pqveil_schemes::credential::{HolderSecret, HolderState, IssuerPublicKey, Policy};

use super::public_key;
use crate::keys::seed;
use crate::reply::Hex;

/// A holder's state, with the parts of it that users can read.
#[derive(Value)]
pub struct Holding {
    state: Secret<u8>,
    /// The request or the spend, while it is pending.
    message: Vec<u8>,
    values: Secret<u8>,
    /// What a balance holds.
    amount: u32,
}

impl Holding {
    pub fn new(key: &IssuerPublicKey, state: HolderState) -> Self {
        let (message, amount) = (state.message().to_vec(), state.amount());
        Self { state: state.to_bytes(key), message, amount, values: state.values }
    }
}

/// Starts a credential.
#[export]
fn request(key: &[u8], secret: &[u8], values: &[u8], context: &[u8], randomness: &[u8]) -> Result<Holding> {
    let (key, secret) = (public_key(key)?, HolderSecret::from_bytes(secret)?);
    Ok(Holding::new(&key, request::make(&key, secret, Terms { values, context }, seed(randomness))?))
}

/// The holder id that a request claims.
#[export]
fn holder_id(key: &[u8], request: &[u8]) -> Result<Hex> {
    Ok(Hex(request::holder_id(&*public_key(key)?, request)?.to_vec()))
}

/// Checks a stored state.
#[export]
fn read_state(key: &[u8], is_pending: bool, stored: &[u8]) -> Result<Holding> {
    let key = public_key(key)?;
    Ok(Holding::new(&key, HolderState::from_bytes(&key, is_pending, stored)?))
}

/// The credential or the balance that a pending one becomes.
#[export]
fn finalize(key: &[u8], state: &[u8], response: &[u8]) -> Result<Holding> {
    let key = public_key(key)?;
    Ok(Holding::new(&key, HolderState::from_own_bytes(&key, true, state)?.finalize(&key, response)?))
}

/// The position of the first attribute of a credential or a balance that does not meet a policy.
#[export]
fn first_unmet(key: &[u8], state: &[u8], policy: &[u8]) -> Result<Option<usize>> {
    let key = public_key(key)?;
    Ok(HolderState::from_own_bytes(&key, false, state)?
        .first_unmet(&Policy::from_bytes(key.schema(), policy)?))
}

#[derive(Value)]
struct Shown {
    token: Vec<u8>,
    disclosed: Vec<u8>,
    /// Empty if the policy asks for none.
    tag: Hex,
}

/// A showing.
#[export]
fn show(
    key: &[u8],
    state: &[u8],
    policy: &[u8],
    counter: u16,
    context: &[u8],
    randomness: &[u8],
) -> Result<Shown> {
    let key = public_key(key)?;
    let (state, policy) =
        (HolderState::from_own_bytes(&key, false, state)?, Policy::from_bytes(key.schema(), policy)?);
    let Showing { token, disclosed, tag } =
        showing::make(&key, &state, &policy, counter, context, seed(randomness))?;
    Ok(Shown { token, disclosed, tag: Hex(tag) })
}

/// Whether a showing is valid.
#[export]
fn verify(
    key: &[u8],
    policy: &[u8],
    token: &[u8],
    disclosed: &[u8],
    tag: &[u8],
    context: &[u8],
) -> Result<bool> {
    let key = public_key(key)?;
    let policy = Policy::from_bytes(key.schema(), policy)?;
    Ok(showing::verify(&key, &policy, Showing { token, disclosed, tag }, context))
}
