//! The WebAssembly boundary: one feature for each module that the package ships.
//!
//! An export is a typed function under `#[export]`, and only bytes cross, in a [`reply`]. Nothing here outlives a call
//! except expanded keys and rings, which are caches, and running protocols and silent transfers, which can always abort.
//! So an instance can be replaced at any time.
//!
//! An export, and the frame that it returns. Rust runs no doc tests for a `cdylib`, so this example is a unit test:
//!
//! ```ignore
#![doc = include_str!("example.rs")]
//! ```

#[cfg(target_arch = "wasm32")]
mod allocator;
#[cfg(test)]
mod example;
// Public, since each feature uses only some of them.
pub mod cache;
pub mod handles;
pub mod keys;
pub mod reply;
pub mod slots;

#[cfg(any(feature = "blind", feature = "blind-high", feature = "blind-rain", feature = "blind-shake"))]
mod blind;
#[cfg(feature = "proof")]
mod circuit;
#[cfg(feature = "credential")]
mod credential;
#[cfg(feature = "kkw")]
mod kkw;
#[cfg(feature = "linkable")]
mod linkable;
#[cfg(any(feature = "mpc", feature = "threshold"))]
mod machines;
#[cfg(feature = "mayo")]
mod mayo;
#[cfg(feature = "mpc")]
mod mpc;
#[cfg(feature = "oprf")]
mod oprf;
#[cfg(feature = "oprf")]
mod oprf_gold;
#[cfg(feature = "oprf")]
mod oprf_silent;
#[cfg(feature = "picnic")]
mod picnic;
#[cfg(feature = "proof")]
mod proof;
#[cfg(feature = "sign")]
mod sign;
#[cfg(feature = "threshold")]
mod threshold;

use wasm_bindgen::prelude::wasm_bindgen;

/// Has the next call start a fresh instance. A trap may have left this one's heap or caches half changed.
#[wasm_bindgen]
pub fn discard_instance() {
    wasm_bindgen::handler::schedule_reinit();
}

/// The call to make next. Any with arguments would copy them into the old instance before it is replaced.
#[wasm_bindgen]
pub fn start_instance() {}
