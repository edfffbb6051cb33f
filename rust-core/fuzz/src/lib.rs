//! Coverage-guided fuzzing of the parsers with libFuzzer: `npm run fuzz:rust`.
//!
//! Each file in `src/bin` is a target, which gives [`target!`] a function that lists its [`Parser`]s. An input's
//! first byte picks one of them, and the rest is what that one reads. Nothing here is random, so a saved input
//! repeats its crash.

pub mod checksums;
pub mod keys;
pub mod machines;
mod parser;

pub use parser::{Parser, Target, accepted};

/// Stands for every seed and all randomness.
pub const SEED: &[u8; 32] = &[7; 32];
/// The context of every signature, token and proof.
pub const CONTEXT: &[u8] = b"context";

/// Lets several parsers borrow a value, such as a key, for as long as the program runs.
pub fn shared<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

/// Makes the program a libFuzzer target for the parsers that a function returns.
#[macro_export]
macro_rules! target {
    ($parsers:path) => {
        thread_local! {
            static TARGET: $crate::Target = $crate::Target::new($parsers());
        }
        libfuzzer_sys::fuzz_target!(init: TARGET.with($crate::Target::seed_corpus), |input: &[u8]| {
            TARGET.with(|target| target.run(input))
        });
    };
}
