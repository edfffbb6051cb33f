//! The Node addon: the three verifying exports of the WebAssembly modules, in native code.
//!
//! Each call runs on its caller's thread, and each thread keeps its own expanded keys. Only public values cross. A
//! `policy` and `disclosed` values have the encodings of `docs/formats/credentials.md`. `ts/pool/addon.ts` is the other side.
//!
//! ```js
//! addon.verifyToken(key, true, message, metadata, token, context); // true or false
//! ```

#[cfg(panic = "abort")]
compile_error!("A panic would end Node's whole process. Build the addon with `--profile addon`.");

// Public, since a verifier uses only some of it.
#[path = "../../wasm/src/cache.rs"]
pub mod cache;

use std::panic::{AssertUnwindSafe, catch_unwind};

use napi_derive::napi;
use pqveil_primitives::simd::Backend;
use pqveil_schemes::blind::{self, Purpose, Signed, any_protocol};
use pqveil_schemes::credential::balance::spend::Spend;
use pqveil_schemes::credential::{self, Policy, showing};
use pqveil_schemes::{Code, Error};

use cache::KeyCache;

thread_local! {
    static BLIND_KEYS: KeyCache<blind::IssuerPublicKey> =
        const { KeyCache::new(|bytes| blind::IssuerPublicKey::from_bytes(any_protocol, bytes)) };
    static CREDENTIAL_KEYS: KeyCache<credential::IssuerPublicKey> =
        const { KeyCache::new(credential::IssuerPublicKey::from_bytes) };
}

/// JavaScript gets the status as the error's `code`.
type Result<T> = napi::Result<T, &'static str>;

/// Runs a check, and makes a JavaScript error of its refusal or its panic. A key enters a cache only when it is whole, so
/// a panic leaves nothing half changed.
fn guarded(check: impl FnOnce() -> pqveil_schemes::Result<bool>) -> Result<bool> {
    let message = "The native verifier failed, which is a bug in pqveil. Use the engine 'webassembly'.";
    catch_unwind(AssertUnwindSafe(check))
        .unwrap_or_else(|_| Err(Error::new(Code::Internal, message)))
        .map_err(|error| napi::Error::new(error.code.name(), error.message))
}

/// Whether a blind token of any scheme is valid.
#[napi]
pub fn verify_token(
    key: &[u8],
    is_for_privacy_pass: bool,
    message: &[u8],
    metadata: &[u8],
    token: &[u8],
    context: &[u8],
) -> Result<bool> {
    guarded(|| {
        let key = BLIND_KEYS.with(|keys| keys.get(key))?;
        let purpose = if is_for_privacy_pass { Purpose::PrivacyPass } else { Purpose::General };
        let (signed, showing) = (Signed { message, metadata }, blind::Showing { token, context });
        Ok(blind::serial(&key, purpose, signed, showing)?.is_some())
    })
}

/// Whether a credential's showing is valid.
#[napi]
pub fn verify_showing(
    key: &[u8],
    policy: &[u8],
    token: &[u8],
    disclosed: &[u8],
    tag: &[u8],
    context: &[u8],
) -> Result<bool> {
    guarded(|| {
        let key = CREDENTIAL_KEYS.with(|keys| keys.get(key))?;
        let policy = Policy::from_bytes(key.schema(), policy)?;
        Ok(showing::verify(&key, &policy, showing::Showing { token, disclosed, tag }, context))
    })
}

/// Whether a spend is valid.
#[napi]
pub fn verify_spend(key: &[u8], policy: &[u8], spend: &[u8], context: &[u8]) -> Result<bool> {
    guarded(|| {
        let key = CREDENTIAL_KEYS.with(|keys| keys.get(key))?;
        let policy = Policy::from_bytes(key.schema(), policy)?;
        Ok(Spend::from_bytes(&key, spend).is_ok_and(|spend| spend.verify(&key, &policy, context)))
    })
}

/// The name of the backend in use.
#[napi]
pub fn backend() -> &'static str {
    Backend::current().name()
}

/// The names of all backends, the fastest last, whether or not this processor has them.
#[napi]
pub fn backends() -> Vec<&'static str> {
    Backend::ALL.map(Backend::name).to_vec()
}

/// Has the whole process use a backend, for a test or a benchmark. It says whether this processor has it.
#[napi]
pub fn select_backend(name: String) -> bool {
    Backend::ALL.into_iter().any(|backend| backend.name() == name && backend.select())
}

/// Panics, since no input is known that would make a check do so. Only the build for tests has it.
#[cfg(debug_assertions)]
#[napi]
pub fn provoke_panic() -> Result<bool> {
    guarded(|| panic!("provoked by a test"))
}
