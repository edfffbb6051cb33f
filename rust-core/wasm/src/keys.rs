//! The exports that every module with keys has in the same form.

use pqveil_export::Value;
use pqveil_schemes::blocks::format::key_id;

use crate::reply::Hex;

/// What names a public key.
#[derive(Value)]
pub struct KeyName {
    scheme: &'static str,
    key_id: Hex,
}

impl KeyName {
    /// The name of the key with this `encoding`, which has been checked.
    pub fn new(scheme: &'static str, encoding: &[u8]) -> Self {
        Self { scheme, key_id: Hex(key_id(encoding).to_vec()) }
    }
}

/// What a signature's header claims.
#[derive(Value)]
pub struct SignatureHeader {
    /// The scheme of its keys.
    pub scheme: &'static str,
    /// Its profile, in a scheme that has them.
    pub profile: Option<&'static str>,
    /// Whether a ring made it.
    pub is_ring: bool,
}

/// The caller's random bytes, which are always as many as a seed has.
pub fn seed(randomness: &[u8]) -> &[u8; 32] {
    randomness.first_chunk().expect("32 random bytes")
}

/// Defines the text-form exports for a family of schemes and its two kinds of key.
#[macro_export]
macro_rules! text_exports {
    ($family:ty, $secret:expr, $public:expr) => {
        /// A key's text form.
        #[export]
        fn key_to_text(is_secret: bool, key: &[u8]) -> Result<$crate::reply::Text> {
            let kind = if is_secret { $secret } else { $public };
            pqveil_schemes::blocks::format::to_text::<$family>(kind, key).map($crate::reply::Text)
        }

        /// A key's byte form.
        #[export]
        fn key_from_text(is_secret: bool, text: &str) -> Result<Secret<u8>> {
            let kind = if is_secret { $secret } else { $public };
            pqveil_schemes::blocks::format::from_text::<$family>(kind, text)
        }
    };
}

/// Defines the caches of a family's two kinds of key, given how each is expanded, and the exports that keep a secret key.
#[macro_export]
macro_rules! cached_key_exports {
    ($secret:ty = $expand_secret:expr, $public:ty = $expand_public:expr $(,)?) => {
        thread_local! {
            static SECRET_KEYS: $crate::cache::KeyCache<$secret> =
                const { $crate::cache::KeyCache::new($expand_secret) };
            static PUBLIC_KEYS: $crate::cache::KeyCache<$public> =
                const { $crate::cache::KeyCache::new($expand_public) };
        }

        fn secret_key(bytes: &[u8]) -> Result<std::rc::Rc<$secret>> {
            SECRET_KEYS.with(|cache| cache.get(bytes))
        }

        fn public_key(bytes: &[u8]) -> Result<std::rc::Rc<$public>> {
            PUBLIC_KEYS.with(|cache| cache.get(bytes))
        }

        /// Checks a secret key, and gives its public key.
        #[export]
        fn read_secret_key(key: &[u8]) -> Result<Vec<u8>> {
            Ok(secret_key(key)?.public_key().to_vec())
        }

        /// Wipes a secret key's expansion.
        #[export]
        fn forget_secret_key(key: &[u8]) {
            SECRET_KEYS.with(|cache| cache.forget(key));
        }
    };
}

/// Defines all the exports that only read a signature scheme's `SigningKey` and `VerifyingKey`.
#[macro_export]
macro_rules! signing_key_exports {
    ($family:ty) => {
        $crate::cached_key_exports!(
            SigningKey = SigningKey::from_bytes,
            VerifyingKey = VerifyingKey::from_bytes,
        );
        $crate::text_exports!($family, Kind::SigningKey, Kind::VerifyingKey);

        /// Checks a public key.
        #[export]
        fn read_public_key(key: &[u8]) -> Result<$crate::keys::KeyName> {
            Ok($crate::keys::KeyName::new(VerifyingKey::decode(key)?.0.name(), key))
        }
    };
}

/// Defines the export that hashes a message piece by piece, from a new `hasher`.
#[macro_export]
macro_rules! absorb_export {
    ($hasher:expr) => {
        /// The saved hasher of a message, after one more piece of it. Before the first, nothing is saved.
        #[export]
        fn absorb(saved: &[u8], piece: &[u8]) -> Secret<u8> {
            $hasher.resume(saved).absorb(piece).save()
        }
    };
}
