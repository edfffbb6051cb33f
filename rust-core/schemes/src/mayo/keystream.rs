use aes::cipher::{BlockCipherEncrypt, KeyInit};
use aes::{Aes128, Block};

/// `length` bytes of the blocks `AES-128(key, iv ⊕ j)`, with j big-endian from zero. All of it is public.
pub fn keystream(key: &[u8; 16], iv: &[u8; 16], length: usize) -> Vec<u8> {
    let iv = u128::from_be_bytes(*iv);
    let mut blocks: Vec<Block> =
        (0..length.div_ceil(16) as u128).map(|j| (iv ^ j).to_be_bytes().into()).collect();
    Aes128::new(key.into()).encrypt_blocks(&mut blocks);
    Block::slice_as_flattened(&blocks)[..length].to_vec()
}
