//! AES-128 (FIPS 197) on wires. The garbler, the evaluator and the key schedule differ only in what a wire holds.

use core::array::from_fn;

use pqveil_primitives::secret::{Secret, bit_mask};
use pqveil_primitives::simd::V128;

use super::sbox::{And, substitute};

const ROUNDS: usize = 10;
pub const BLOCK_BITS: usize = 128;
pub const AND_GATES: usize = ROUNDS * 16 * 32;
pub const ROUND_KEY_BYTES: usize = 16 * (ROUNDS + 1);

type Byte = [V128; 8];

/// Encrypts 128 wires in place. Adding `one` to a wire negates it, which is how the secret key goes in.
pub fn encrypt(wires: &mut [V128], round_keys: &[u8], one: V128, and: &mut And) {
    for (round, key) in round_keys.chunks_exact(16).enumerate() {
        if round > 0 {
            let bytes: &mut [Byte] = wires.as_chunks_mut().0;
            let substituted = Secret::from_fn(16, |i| substitute(bytes[i], one, and));
            for (column, bytes) in bytes.as_chunks_mut().0.iter_mut().enumerate() {
                let shifted = from_fn(|row| substituted[4 * ((column + row) % 4) + row]);
                *bytes = if round < ROUNDS { mix_column(shifted) } else { shifted };
            }
        }
        wires.iter_mut().enumerate().for_each(|(bit, wire)| *wire ^= one & bit_mask(key, bit));
    }
}

fn mix_column(column: [Byte; 4]) -> [Byte; 4] {
    from_fn(|row| {
        let [a, b, c, d] = from_fn(|i| column[(row + i) % 4]);
        let [s0, s1, s2, s3, s4, s5, s6, s7] = from_fn(|bit| a[bit] ^ b[bit]);
        let doubled = [s7, s0 ^ s7, s1, s2 ^ s7, s3 ^ s7, s4, s5, s6];
        from_fn(|bit| doubled[bit] ^ b[bit] ^ c[bit] ^ d[bit])
    })
}

/// The round keys. The S-box runs on masks, since a table would be indexed by the key.
pub fn expand_key(key: &[u8]) -> Secret<u8> {
    let mut keys = Secret::zeroed(ROUND_KEY_BYTES);
    keys[..16].copy_from_slice(key);
    let mut round_constant: u8 = 1;
    for at in 16..ROUND_KEY_BYTES {
        let previous = if at % 16 < 4 {
            let rotated = at / 4 * 4 - 4 + (at + 1) % 4;
            let wires = substitute(
                from_fn(|bit| bit_mask(&keys, 8 * rotated + bit)),
                V128::splat8(255),
                &mut |a, b| a & b,
            );
            wires.iter().rev().fold(0, |byte, wire| byte << 1 | wire.words()[0] as u8 & 1)
        } else {
            keys[at - 4]
        };
        keys[at] = keys[at - 16] ^ previous;
        if at % 16 == 0 {
            keys[at] ^= round_constant;
            round_constant = (round_constant << 1) ^ ((round_constant >> 7) * 0x1b);
        }
    }
    keys
}
