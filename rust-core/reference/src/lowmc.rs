//! LowMC with ten S-boxes, as its designers define it: a whole matrix for every round and every round key.
//!
//! The cipher is from *Ciphers for MPC and FHE*, and is Algorithm 1 of *Post-Quantum Zero-Knowledge and Signatures from
//! Symmetric-Key Primitives*.

use std::sync::LazyLock;

use crate::bit_matrix;
use crate::zkbpp::{self, Wire};

/// The S-boxes in a round.
pub const SBOXES: usize = 10;

/// The instance with 128-bit blocks and keys.
pub static L1: LazyLock<LowMc> = LazyLock::new(|| LowMc::generate(Size { bits: 128, rounds: 20 }));
/// The instance with 192-bit blocks and keys.
pub static L3: LazyLock<LowMc> = LazyLock::new(|| LowMc::generate(Size { bits: 192, rounds: 30 }));
/// The instance with 256-bit blocks and keys.
pub static L5: LazyLock<LowMc> = LazyLock::new(|| LowMc::generate(Size { bits: 256, rounds: 38 }));

/// The length of an instance's blocks and keys, and its rounds.
struct Size {
    bits: usize,
    rounds: usize,
}

/// A square matrix by rows. An entry is 0 or 0xff, so that it selects all the shares on a wire.
pub type Matrix = Vec<Vec<u8>>;

/// An instance's constants.
pub struct LowMc {
    /// Each round's linear layer.
    pub linear: Vec<Matrix>,
    /// Each round's constant, with entries like a matrix's.
    pub constants: Vec<Vec<u8>>,
    /// The matrices that give the whitening key and then each round's key.
    pub key_matrices: Vec<Matrix>,
}

impl LowMc {
    fn generate(Size { bits, rounds }: Size) -> Self {
        let mut grain = Grain::new();
        let linear = (0..rounds).map(|_| grain.invertible_matrix(bits)).collect();
        let constants = (0..rounds).map(|_| grain.row(bits)).collect();
        let key_matrices = (0..=rounds).map(|_| grain.invertible_matrix(bits)).collect();
        Self { linear, constants, key_matrices }
    }

    /// The length of a block, and of a key.
    pub fn block_bytes(&self) -> usize {
        self.linear[0].len() / 8
    }

    /// The ciphertext.
    pub fn encrypt(&self, key: &[u8], plaintext: &[u8]) -> Vec<u8> {
        zkbpp::share_of(&self.on_wires(&zkbpp::wires(key), plaintext, &mut |a, b| a & b), 0)
    }

    /// The cipher on a shared key. Constants go to party 0.
    pub fn on_wires(
        &self,
        key: &[Wire],
        plaintext: &[u8],
        and: &mut dyn FnMut(Wire, Wire) -> Wire,
    ) -> Vec<Wire> {
        let mut state = zkbpp::wires(plaintext);
        add(&mut state, times(&self.key_matrices[0], key));
        for round in 0..self.linear.len() {
            for sbox in state.chunks_mut(3).take(SBOXES) {
                let (c, b, a) = (sbox[0], sbox[1], sbox[2]);
                let (ab, bc, ca) = (and(a, b), and(b, c), and(c, a));
                sbox.copy_from_slice(&[a ^ b ^ c ^ ab, a ^ b ^ ca, a ^ bc]);
            }
            state = times(&self.linear[round], &state).collect();
            add(&mut state, self.constants[round].iter().map(|entry| entry & 1));
            add(&mut state, times(&self.key_matrices[round + 1], key));
        }
        state
    }
}

fn times(matrix: &Matrix, vector: &[Wire]) -> impl Iterator<Item = Wire> {
    let dot = |row: &Vec<u8>| {
        let words = row.as_chunks().0.iter().zip(vector.as_chunks().0);
        let sum =
            words.fold(0, |sum, (&row, &wires)| sum ^ (u64::from_ne_bytes(row) & u64::from_ne_bytes(wires)));
        sum.to_ne_bytes().iter().fold(0, |sum, wire| sum ^ wire)
    };
    matrix.iter().map(dot)
}

fn add(state: &mut [Wire], term: impl Iterator<Item = Wire>) {
    state.iter_mut().zip(term).for_each(|(wire, term)| *wire ^= term);
}

/// Grain's 80-bit register, as a self-shrinking generator.
struct Grain {
    register: u128,
    kept: Vec<u8>,
}

impl Grain {
    fn new() -> Self {
        let mut grain = Self { register: (1 << 80) - 1, kept: Vec::new() };
        for _ in 0..160 / 16 {
            grain.sixteen_steps();
        }
        grain
    }

    /// The last tap is 18 places from the end, so none of these outputs depends on another.
    fn sixteen_steps(&mut self) -> u16 {
        let outputs = [0, 13, 23, 38, 51, 62].iter().fold(0, |sum, tap| sum ^ (self.register >> tap) as u16);
        self.register = self.register >> 16 | u128::from(outputs) << 64;
        outputs
    }

    fn row(&mut self, bits: usize) -> Vec<u8> {
        while self.kept.len() < bits {
            let (outputs, mut kept, mut count) = (self.sixteen_steps(), [0; 8], 0);
            for pair in (0..8).map(|i| (outputs >> (2 * i)) as u8) {
                kept[count] = (pair >> 1 & 1) * 0xff;
                count += usize::from(pair & 1);
            }
            self.kept.extend(&kept[..count]);
        }
        self.kept.drain(..bits).collect()
    }

    fn invertible_matrix(&mut self, bits: usize) -> Matrix {
        loop {
            let matrix: Matrix = (0..bits).map(|_| self.row(bits)).collect();
            let packed: Vec<_> = matrix.iter().map(|row| zkbpp::share_of(row, 0)).collect();
            if bit_matrix::rank(&packed) == bits {
                return matrix;
            }
        }
    }
}
