//! The ways in which MAYO stretches a seed.

use aes::Aes128;
use aes::cipher::{BlockCipherEncrypt, KeyInit};
use shake::Shake256;
use shake::digest::{ExtendableOutput, Update};

use super::Params;
use crate::hash;

/// The length of an AES-128 key, of its block and of the public seed.
pub const AES_BYTES: usize = 16;

/// `length` bytes of SHAKE256 over the concatenation of `parts`.
pub fn shake256(parts: &[&[u8]], length: usize) -> Vec<u8> {
    let mut out = vec![0; length];
    Shake256::default().chain(parts.concat()).finalize_xof_into(&mut out);
    out
}

/// The stream that fills a public map or a linear term.
pub fn keystream(params: &Params, key: &[u8], iv: &[u8], length: usize) -> Vec<u8> {
    if params.turboshake { turboshake_stream(key, iv, length) } else { aes128_stream(key, iv, length) }
}

/// Eight bytes from each of two streams in turn.
fn turboshake_stream(key: &[u8], iv: &[u8], length: usize) -> Vec<u8> {
    let streams =
        [0, 1].map(|index| hash::indexed(128, b"mayo map", &[key, iv].concat(), index, &[], length));
    (0..length).map(|at| streams[at / 8 % 2][at / 16 * 8 + at % 8]).collect()
}

/// The first `length` bytes of the blocks AES(key, iv ⊕ j), for big-endian j = 0, 1, …
fn aes128_stream(key: &[u8], iv: &[u8], length: usize) -> Vec<u8> {
    let cipher = Aes128::new_from_slice(key).expect("the key has 16 bytes");
    let iv = u128::from_be_bytes(iv.try_into().expect("the IV has 16 bytes"));
    let block = |j: u128| {
        let mut block = (iv ^ j).to_be_bytes().into();
        cipher.encrypt_block(&mut block);
        block
    };
    (0..).flat_map(block).take(length).collect()
}
