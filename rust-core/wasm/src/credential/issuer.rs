//! Everything that needs an issuer's secret key.

use pqveil_export::export;
use pqveil_primitives::secret::Secret;
use pqveil_schemes::Result;
use pqveil_schemes::blocks::format::Scheme;
use pqveil_schemes::credential::balance::spend::Spend;
use pqveil_schemes::credential::balance::{purchase, voucher};
use pqveil_schemes::credential::request::{self, Terms, Vouched};
use pqveil_schemes::credential::{IssuerKey, IssuerPublicKey, Params};

use crate::cache::KeyCache;
use crate::keys::seed;

thread_local! {
    static SECRET_KEYS: KeyCache<IssuerKey> = const { KeyCache::new(IssuerKey::from_bytes) };
}

fn answer<'a>(key: &[u8], vouch: impl FnOnce(&IssuerPublicKey) -> Result<Vouched<'a>>) -> Result<Secret<u8>> {
    SECRET_KEYS.with(|keys| keys.sign_with(key, |key| key.answer(vouch(&key.public)?)))
}

/// A new secret key.
#[export]
fn generate(scheme: &str, name: &str, schema: &[u8], randomness: &[u8]) -> Result<Secret<u8>> {
    IssuerKey::encode(Params::named(scheme)?, name, schema, seed(randomness))
}

/// Checks a secret key, and gives its public key.
#[export]
fn read_secret_key(key: &[u8]) -> Result<Vec<u8>> {
    Ok(SECRET_KEYS.with(|cache| cache.get(key))?.public_key().to_vec())
}

/// Wipes a secret key's expansion.
#[export]
fn forget_secret_key(key: &[u8]) {
    SECRET_KEYS.with(|cache| cache.forget(key));
}

/// The response to a valid request for a credential.
#[export]
fn issue(key: &[u8], request: &[u8], values: &[u8], context: &[u8], holder_id: &[u8]) -> Result<Secret<u8>> {
    answer(key, |key| request::verify(key, request, Terms { values, context }, holder_id))
}

/// The response to a valid request for a balance.
#[export]
fn issue_balance(
    key: &[u8],
    request: &[u8],
    amount: u32,
    values: &[u8],
    context: &[u8],
) -> Result<Secret<u8>> {
    answer(key, |key| purchase::verify(key, request, amount, Terms { values, context }))
}

/// What to record for a spend that has passed `verify_spend`. It checks nothing, and would vouch for any amount.
#[export]
fn voucher_for_verified(key: &[u8], spend: &[u8]) -> Result<Vec<u8>> {
    let key = SECRET_KEYS.with(|cache| cache.get(key))?;
    Ok(voucher::for_verified(&key, Spend::from_bytes(&key.public, spend)?))
}

/// The change for the voucher that is recorded under a serial.
#[export]
fn answer_voucher(key: &[u8], serial: &[u8], voucher: &[u8]) -> Result<Secret<u8>> {
    SECRET_KEYS.with(|keys| keys.sign_with(key, |key| voucher::answer(key, serial, voucher)))
}
