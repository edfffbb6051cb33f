//! LowMC, with ten S-boxes a round, as a circuit from the key to the ciphertext. The cipher is from *Ciphers for MPC
//! and FHE*, and is Algorithm 1 of *Post-Quantum Zero-Knowledge and Signatures from Symmetric-Key Primitives*.
//!
//! The linear layers and the key schedule are multiplied out. A round then adds only its 30 AND results to the S-box
//! inputs of later rounds and to the output, which is a third to a quarter of the work of its two square matrices.
//! The constants are generated on first use, so none is downloaded.

mod grain;
mod unroll;

use core::ops::BitXor;
use std::sync::OnceLock;

use crate::boolean::{Circuit, Gates};
use crate::fields::BitMatrix;
use crate::secret::Secret;
use crate::simd::xor_into;

/// Three for each S-box.
const ROUND_GATES: usize = 30;

/// A block size, with its rounds and constants.
pub struct Instance {
    /// The length of a key, and of a block.
    pub bytes: usize,
    /// How many singular matrices the stream gives before each one that is used. Knowing that spares reading them.
    singular_linear: &'static [u8],
    singular_key: &'static [u8],
    unrolled: OnceLock<Unrolled>,
}

/// What each kind of variable adds to the S-box inputs that follow it, and to the output.
struct Unrolled {
    key: BitMatrix,
    /// Its last variable is the constant 1.
    plaintext: BitMatrix,
    gates: Vec<BitMatrix>,
}

/// 128 bits and 20 rounds.
pub static L1: Instance = Instance {
    bytes: 16,
    singular_linear: &[2, 2, 0, 0, 0, 2, 5, 0, 1, 0, 4, 4, 1, 0, 1, 12, 3, 2, 2, 2],
    singular_key: &[1, 1, 1, 0, 2, 0, 4, 0, 2, 5, 3, 1, 0, 7, 0, 0, 2, 0, 5, 3, 3],
    unrolled: OnceLock::new(),
};
/// 192 bits and 30 rounds.
pub static L3: Instance = Instance {
    bytes: 24,
    singular_linear: &[
        3, 6, 1, 0, 3, 0, 9, 3, 0, 7, 1, 2, 2, 10, 4, 3, 5, 1, 0, 6, 0, 4, 3, 3, 3, 0, 2, 2, 3, 0,
    ],
    singular_key: &[
        0, 6, 8, 0, 1, 7, 0, 1, 0, 0, 2, 5, 7, 1, 2, 0, 2, 2, 1, 3, 1, 0, 2, 4, 15, 17, 1, 15, 1, 5, 0,
    ],
    unrolled: OnceLock::new(),
};
/// 256 bits and 38 rounds.
pub static L5: Instance = Instance {
    bytes: 32,
    singular_linear: &[
        1, 1, 3, 1, 4, 0, 1, 2, 10, 2, 1, 0, 1, 6, 0, 4, 1, 0, 3, 3, 0, 0, 0, 6, 0, 2, 1, 2, 6, 0, 2, 1, 1,
        2, 3, 4, 3, 1,
    ],
    singular_key: &[
        14, 9, 1, 2, 1, 4, 2, 2, 8, 0, 1, 6, 2, 1, 2, 1, 8, 2, 1, 0, 0, 4, 8, 2, 3, 0, 2, 0, 1, 4, 1, 0, 5,
        0, 0, 0, 7, 4, 3,
    ],
    unrolled: OnceLock::new(),
};

impl Instance {
    fn rounds(&self) -> usize {
        self.singular_linear.len()
    }

    /// The circuit that encrypts this public block.
    pub fn encrypting(&'static self, plaintext: &[u8]) -> Encryption {
        let unrolled = self.unrolled.get_or_init(|| unroll::unroll(self));
        let bits = (0..8 * self.bytes).map(|bit| plaintext[bit / 8] >> (bit % 8) & 1);
        let offsets = unrolled.plaintext.times(&bits.chain([1]).collect::<Vec<u8>>(), u8::bitxor);
        Encryption { instance: self, unrolled, offsets }
    }
}

/// The encryption of one block, as a function of the key.
pub struct Encryption {
    instance: &'static Instance,
    unrolled: &'static Unrolled,
    /// What the plaintext and the round constants add to each row: one bit in each byte.
    offsets: Secret<u8>,
}

impl Circuit for Encryption {
    fn input_bytes(&self) -> usize {
        self.instance.bytes
    }

    fn output_bytes(&self) -> usize {
        self.instance.bytes
    }

    fn and_gates(&self) -> usize {
        ROUND_GATES * self.instance.rounds()
    }

    fn evaluate<G: Gates>(&self, gates: &mut G, key: &[G::Wire]) -> Secret<G::Wire> {
        let mut rows = self.unrolled.key.times(key, BitXor::bitxor);
        for (index, row) in rows.iter_mut().enumerate() {
            *row ^= gates.constant(&self.offsets, 8 * index);
        }
        for (round, matrix) in self.unrolled.gates.iter().enumerate() {
            let (boxes, later) = rows[ROUND_GATES * round..].split_at_mut(ROUND_GATES);
            for wires in boxes.as_chunks_mut().0 {
                let [a, b, c] = *wires;
                *wires = [gates.and(a, b), gates.and(b, c), gates.and(c, a)];
            }
            xor_into(later, &matrix.times(boxes, BitXor::bitxor));
        }
        Secret::copy_of(&rows[self.and_gates()..])
    }
}
