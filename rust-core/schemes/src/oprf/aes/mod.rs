//! AES-128, garbled with free XOR and the half-gates of *Two Halves Make a Whole* (Zahur, Rosulek and Evans). The
//! server folds the round keys into its labels.

mod circuit;
mod sbox;

use ::aes::Aes128;
use ::aes::cipher::{BlockCipherEncrypt, KeyInit};
use pqveil_primitives::Level;
use pqveil_primitives::secret::{Secret, bit_mask};
use pqveil_primitives::simd::V128;
use pqveil_primitives::symmetric::{PairHasher, Sponge};

pub use circuit::expand_key;
use circuit::{AND_GATES, BLOCK_BITS, ROUND_KEY_BYTES, encrypt};

/// A correction for each input bit, two rows for each gate, and the colours of the outputs' zero labels.
pub const ANSWER_BYTES: usize = 16 * BLOCK_BITS + 32 * AND_GATES + BLOCK_BITS / 8;

/// The encryption of each block, computed by the key's holder.
pub fn evaluate(key: &[u8], blocks: &[u8]) -> Secret<u8> {
    let mut values = Secret::copy_of(blocks);
    Aes128::new_from_slice(key)
        .expect("16 bytes")
        .encrypt_blocks(::aes::Block::slice_as_chunks_mut(&mut values).0);
    values
}

/// The hash of half-gates, and the index of an evaluation's first one.
fn gate_hasher(run: &[u8], evaluation: usize) -> (PairHasher, u64) {
    (PairHasher::new(Level::One, b"and gate", run, 2), (evaluation as u64) << 32)
}

fn colours(labels: &[V128]) -> impl Iterator<Item = u8> {
    labels
        .chunks_exact(8)
        .map(|byte| byte.iter().rev().fold(0, |bits, label| bits << 1 | label.words()[0] as u8 & 1))
}

/// Appends the garbled cipher of one evaluation, whose input transfers gave these `pads`.
pub fn garble(
    round_keys: &[u8],
    run: &[u8],
    evaluation: usize,
    pads: &[V128],
    coins: &mut Sponge,
    message: &mut Vec<u8>,
) {
    let delta = V128::load(&coins.secret(16)) | V128::from_words(1, 0);
    let mut labels = Secret::from_fn(BLOCK_BITS, |bit| {
        message.extend(V128::as_bytes(&[pads[2 * bit] ^ pads[2 * bit + 1] ^ delta]));
        pads[2 * bit]
    });
    let (mut hasher, mut index) = gate_hasher(run, evaluation);
    encrypt(&mut labels, round_keys, delta, &mut |a, b| {
        let [a0, a1] = hasher.hash_blocks([index; 2], [a, a ^ delta]);
        let [b0, b1] = hasher.hash_blocks([index + 1; 2], [b, b ^ delta]);
        index += 2;
        let rows = [a0 ^ a1 ^ (delta & b.low_bit_mask()), b0 ^ b1 ^ a];
        message.extend(V128::as_bytes(&rows));
        a0 ^ (rows[0] & a.low_bit_mask()) ^ b.low_bit_mask().select(b1, b0)
    });
    message.extend(colours(&labels));
}

/// Appends the encryption of z. No label is checked: a client that refused some would show a cheating server which.
pub fn finish(run: &[u8], evaluation: usize, z: &[u8], pads: &[V128], answer: &[u8], values: &mut Vec<u8>) {
    let (corrections, rest) = answer.split_at(16 * BLOCK_BITS);
    let (tables, decoding) = rest.split_at(32 * AND_GATES);
    let mut labels = Secret::from_fn(BLOCK_BITS, |bit| {
        pads[bit] ^ (V128::load(&corrections[16 * bit..]) & bit_mask(z, bit))
    });
    let (mut hasher, mut index) = gate_hasher(run, evaluation);
    let mut tables = tables.chunks_exact(32);
    encrypt(&mut labels, &[0; ROUND_KEY_BYTES], V128::ZERO, &mut |a, b| {
        let rows = tables.next().expect("a table for each gate");
        let [hashed_a, hashed_b] = hasher.hash_blocks([index, index + 1], [a, b]);
        index += 2;
        hashed_a
            ^ (V128::load(rows) & a.low_bit_mask())
            ^ hashed_b
            ^ ((V128::load(&rows[16..]) ^ a) & b.low_bit_mask())
    });
    values.extend(colours(&labels).zip(decoding).map(|(colours, zeros)| colours ^ zeros));
}
