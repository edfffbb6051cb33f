//! The uses of TurboSHAKE in our own formats. `lambda` is the security level in bits.

use turboshake::TurboShake;
use turboshake::digest::{ExtendableOutput, Update};

/// `length` bytes of the hash of a transcript's frames.
pub(crate) fn framed(lambda: usize, frames: &[u8], length: usize) -> Vec<u8> {
    turboshake::<0x21>(lambda, frames, length)
}

/// `length` bytes of the hash of `label ‖ salt ‖ index ‖ data`, which trees and grinding use.
pub fn indexed(
    lambda: usize,
    label: &[u8; 8],
    salt: &[u8],
    index: u64,
    data: &[u8],
    length: usize,
) -> Vec<u8> {
    turboshake::<0x22>(lambda, &[label, salt, &index.to_le_bytes(), data].concat(), length)
}

/// The digest that stands for a signed message.
pub fn message(message: &[u8]) -> Vec<u8> {
    turboshake::<0x23>(256, message, 64)
}

fn turboshake<const DOMAIN: u8>(lambda: usize, input: &[u8], length: usize) -> Vec<u8> {
    let mut output = vec![0; length];
    match lambda {
        128 => TurboShake::<168, DOMAIN>::default().chain(input).finalize_xof_into(&mut output),
        192 | 256 => TurboShake::<136, DOMAIN>::default().chain(input).finalize_xof_into(&mut output),
        _ => panic!("no level has λ = {lambda}"),
    }
    output
}
