//! The two ways in which a seed becomes a public map or a linear term.

use aes::cipher::{BlockCipherEncrypt, KeyInit};
use aes::{Aes128, Block};
use pqveil_primitives::Level;
use pqveil_primitives::simd::V128;
use pqveil_primitives::symmetric::PairHasher;

/// Gives `length` bytes for a key and an IV.
pub type Keystream = fn(key: &[u8; 16], iv: &[u8; 16], length: usize) -> Vec<u8>;

/// The standard's: the blocks `AES-128(key, iv ⊕ j)`, with j big-endian from zero.
pub fn aes(key: &[u8; 16], iv: &[u8; 16], length: usize) -> Vec<u8> {
    let blocks = encrypt_counters(&Aes128::new(key.into()), u128::from_be_bytes(*iv), length.div_ceil(16));
    Block::slice_as_flattened(&blocks)[..length].to_vec()
}

/// Apart from the key schedule, which an engine would otherwise optimise too, during a first call and to no use.
#[inline(never)]
fn encrypt_counters(cipher: &Aes128, iv: u128, count: usize) -> Vec<Block> {
    let mut blocks: Vec<Block> = (0..count as u128).map(|j| (iv ^ j).to_be_bytes().into()).collect();
    cipher.encrypt_blocks(&mut blocks);
    blocks
}

/// Ours, for keys that are expanded once for each use, since WebAssembly has no AES instructions: two TurboSHAKE128
/// streams, which give eight bytes in turn.
pub fn turboshake(key: &[u8; 16], iv: &[u8; 16], length: usize) -> Vec<u8> {
    let mut hasher = PairHasher::new(Level::One, b"mayo map", [*key, *iv].as_flattened(), 0);
    let mut words = hasher.room(length.div_ceil(16));
    hasher.hash_into([0, 1], |_| V128::ZERO, &mut words);
    V128::as_bytes(&words)[..length].to_vec()
}
