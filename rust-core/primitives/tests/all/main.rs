//! Each kernel against a plain reference or a crate. One binary, so that WebAssembly links it once.

mod bit_matrices;
mod codec;
mod codec_fields;
mod column_matrix;
mod fp384;
mod gf128;
mod gf16;
mod gf3;
mod gf3_conversions;
mod gf3_sampler;
mod gf3_support;
mod gf512;
mod hash_blocks;
mod lowmc;
mod masks;
mod rain;
mod secret;
mod shake_each;
mod simd;
mod simd_portable;
mod sponge_resume;
mod symmetric;
mod transcript;
mod wide_fields;
