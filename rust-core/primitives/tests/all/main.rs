//! Each kernel against a plain reference or a crate. One binary, so that WebAssembly links it once.

mod codec;
mod gf128;
mod gf16;
mod secret;
mod simd;
mod symmetric;
mod transcript;
