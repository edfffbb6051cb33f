//! Buying and spending a balance.

use pqveil_export::{Value, export};
use pqveil_schemes::Result;
use pqveil_schemes::credential::balance::purchase;
use pqveil_schemes::credential::balance::spend::{self, Spend};
use pqveil_schemes::credential::request::Terms;
use pqveil_schemes::credential::{HolderState, Policy};

use super::holder::Holding;
use super::public_key;
use crate::keys::seed;
use crate::reply::Hex;

/// Starts a balance.
#[export]
fn request_balance(
    key: &[u8],
    amount: u32,
    values: &[u8],
    context: &[u8],
    randomness: &[u8],
) -> Result<Holding> {
    let key = public_key(key)?;
    Ok(Holding::new(&key, purchase::make(&key, amount, Terms { values, context }, seed(randomness))?))
}

/// The pending change, whose message is the spend.
#[export]
fn spend(
    key: &[u8],
    state: &[u8],
    amount: u32,
    policy: &[u8],
    context: &[u8],
    randomness: &[u8],
) -> Result<Holding> {
    let key = public_key(key)?;
    let (state, policy) =
        (HolderState::from_own_bytes(&key, false, state)?, Policy::from_bytes(key.schema(), policy)?);
    Ok(Holding::new(&key, spend::make(&key, &state, amount, &policy, context, seed(randomness))?))
}

/// The change from a spend that another copy of this balance made, given the issuer's response to it.
#[export]
fn catch_up(key: &[u8], state: &[u8], amount: u32, response: &[u8]) -> Result<Holding> {
    let key = public_key(key)?;
    let state = HolderState::from_own_bytes(&key, false, state)?;
    Ok(Holding::new(&key, spend::catch_up(&key, &state, amount, response)?))
}

#[derive(Value)]
struct SpendFacts {
    serial: Hex,
    amount: u32,
    disclosed: Vec<u8>,
}

/// What a spend claims.
#[export]
fn read_spend(key: &[u8], spend: &[u8]) -> Result<SpendFacts> {
    let Spend { serial, amount, disclosed, .. } = Spend::from_bytes(&*public_key(key)?, spend)?;
    Ok(SpendFacts { serial: Hex(serial.to_vec()), amount, disclosed: disclosed.to_vec() })
}

/// Whether a spend is valid.
#[export]
fn verify_spend(key: &[u8], policy: &[u8], spend: &[u8], context: &[u8]) -> Result<bool> {
    let key = public_key(key)?;
    let policy = Policy::from_bytes(key.schema(), policy)?;
    Ok(Spend::from_bytes(&key, spend).is_ok_and(|spend| spend.verify(&key, &policy, context)))
}
