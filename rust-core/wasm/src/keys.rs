//! The exports that every module with keys has in the same form.

/// Defines the text-form exports for a family of schemes and its two kinds of key.
#[macro_export]
macro_rules! text_exports {
    ($family:ty, $secret:expr, $public:expr) => {
        /// The text form.
        #[wasm_bindgen]
        pub fn key_to_text(is_secret: bool, key: &[u8]) -> Vec<u8> {
            let kind = if is_secret { $secret } else { $public };
            reply(&|| fields(&[&pqveil_schemes::format::to_text::<$family>(kind, key)?]))
        }

        /// The byte form.
        #[wasm_bindgen]
        pub fn key_from_text(is_secret: bool, text: &str) -> Vec<u8> {
            let kind = if is_secret { $secret } else { $public };
            reply(&|| fields(&[&pqveil_schemes::format::from_text::<$family>(kind, text)?]))
        }
    };
}

/// The caller's random bytes, which are always as many as a seed has.
pub fn seed(randomness: &[u8]) -> &[u8; 32] {
    randomness.try_into().expect("32 random bytes")
}
