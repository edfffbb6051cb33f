//! The random generator behind NIST's vectors.

use aes::Aes256;
use aes::cipher::{BlockCipherEncrypt, KeyInit};

/// The AES-256 CTR-DRBG of SP 800-90A, without a derivation function or reseeding.
pub struct Drbg {
    key: [u8; 32],
    counter: u128,
}

impl Drbg {
    /// Instantiates the generator, with no personalisation string.
    pub fn new(seed: &[u8; 48]) -> Self {
        let mut drbg = Self { key: [0; 32], counter: 0 };
        drbg.update(seed);
        drbg
    }

    /// One request for `n` bytes. Every request ends by changing the key, so two short ones differ from
    /// one long one.
    pub fn bytes(&mut self, n: usize) -> Vec<u8> {
        let out = self.keystream(n);
        self.update(&[0; 48]);
        out
    }

    fn update(&mut self, data: &[u8; 48]) {
        let state: Vec<u8> = self.keystream(48).iter().zip(data).map(|(a, b)| a ^ b).collect();
        self.key.copy_from_slice(&state[..32]);
        self.counter = u128::from_be_bytes(state[32..].try_into().expect("16 bytes follow the key"));
    }

    fn keystream(&mut self, n: usize) -> Vec<u8> {
        let cipher = Aes256::new(&self.key.into());
        let mut out = Vec::new();
        while out.len() < n {
            self.counter = self.counter.wrapping_add(1);
            let mut block = self.counter.to_be_bytes().into();
            cipher.encrypt_block(&mut block);
            out.extend(block);
        }
        out.truncate(n);
        out
    }
}
