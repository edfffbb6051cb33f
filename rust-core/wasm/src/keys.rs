//! The exports that every module with keys has in the same form.

/// Defines the text-form exports for a family of schemes and its two kinds of key.
#[macro_export]
macro_rules! text_exports {
    ($family:ty, $secret:expr, $public:expr) => {
        /// The text form.
        #[wasm_bindgen]
        pub fn key_to_text(is_secret: bool, key: &[u8]) -> Vec<u8> {
            let kind = if is_secret { $secret } else { $public };
            reply(&|| fields(&[&pqveil_schemes::blocks::format::to_text::<$family>(kind, key)?]))
        }

        /// The byte form.
        #[wasm_bindgen]
        pub fn key_from_text(is_secret: bool, text: &str) -> Vec<u8> {
            let kind = if is_secret { $secret } else { $public };
            reply(&|| fields(&[&pqveil_schemes::blocks::format::from_text::<$family>(kind, text)?]))
        }
    };
}

/// The caller's random bytes, which are always as many as a seed has.
pub fn seed(randomness: &[u8]) -> &[u8; 32] {
    randomness.first_chunk().expect("32 random bytes")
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

        fn secret_key(bytes: &[u8]) -> pqveil_schemes::Result<std::rc::Rc<$secret>> {
            SECRET_KEYS.with(|cache| cache.get(bytes))
        }

        fn public_key(bytes: &[u8]) -> pqveil_schemes::Result<std::rc::Rc<$public>> {
            PUBLIC_KEYS.with(|cache| cache.get(bytes))
        }

        /// The secret key again, and its public key.
        #[wasm_bindgen]
        pub fn read_secret_key(key: &[u8]) -> Vec<u8> {
            reply(&|| fields(&[key, &secret_key(key)?.public_key()]))
        }

        /// Nothing.
        #[wasm_bindgen]
        pub fn forget_secret_key(key: &[u8]) -> Vec<u8> {
            reply(&|| {
                SECRET_KEYS.with(|cache| cache.forget(key));
                fields(&[])
            })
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

        /// The scheme's name, and the key's id.
        #[wasm_bindgen]
        pub fn read_public_key(key: &[u8]) -> Vec<u8> {
            reply(&|| {
                fields(&[
                    VerifyingKey::decode(key)?.0.name().as_bytes(),
                    &pqveil_schemes::blocks::format::key_id(key),
                ])
            })
        }
    };
}

/// Defines the export that hashes a message with SHAKE256, piece by piece.
#[macro_export]
macro_rules! absorb_export {
    () => {
        /// The saved hasher of a message, after one more piece of it. Before the first, nothing is saved.
        #[wasm_bindgen]
        pub fn absorb(saved: &[u8], piece: &[u8]) -> Vec<u8> {
            reply(&|| fields(&[&Sponge::shake256().resume(saved).absorb(piece).save()]))
        }
    };
}
