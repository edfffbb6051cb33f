//! Secrets on their way out of the crate, and random ones on their way in.

use std::fmt;
use std::ops::Deref;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::UNIX_EPOCH;

use pqveil_primitives::secret::{Secret, wipe};
use pqveil_schemes::blocks::format::{self, Kind, Scheme};

use crate::{Error, Result};

/// Bytes that are wiped when dropped, and that `Debug` does not print.
pub struct SecretBytes(pub(crate) Secret<u8>);

impl Deref for SecretBytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl AsRef<[u8]> for SecretBytes {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl fmt::Debug for SecretBytes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("SecretBytes(..)")
    }
}

/// Text that is wiped when dropped, and that `Debug` does not print.
pub struct SecretText(Secret<u8>);

impl SecretText {
    /// The text form of a key whose `bytes` have been checked.
    pub(crate) fn of<S: Scheme>(kind: Kind, bytes: &[u8]) -> Self {
        Self(format::to_text::<S>(kind, bytes).expect("a checked key"))
    }
}

impl Deref for SecretText {
    type Target = str;

    fn deref(&self) -> &str {
        str::from_utf8(&self.0).expect("ASCII")
    }
}

impl AsRef<[u8]> for SecretText {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl fmt::Debug for SecretText {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("SecretText(..)")
    }
}

/// Runs `spend` on fresh random bytes, and wipes them. A restored virtual machine can repeat its random source, so the time
/// and a count are mixed in.
pub(crate) fn with_randomness<T>(spend: impl FnOnce(&[u8; 32]) -> pqveil_schemes::Result<T>) -> Result<T> {
    static DRAWS: AtomicU64 = AtomicU64::new(0);
    let mut seed = [0; 32];
    getrandom::fill(&mut seed).map_err(|error| Error::NoRandomness(error.to_string()))?;
    let time = UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos().to_le_bytes();
    let moment = time.into_iter().chain(DRAWS.fetch_add(1, Ordering::Relaxed).to_le_bytes());
    seed.iter_mut().zip(moment).for_each(|(byte, other)| *byte ^= other);
    let result = spend(&seed);
    wipe(&mut seed);
    Ok(result?)
}
