//! The check that all repetitions hold the same u: FAEST's consistency check, with a hash of our own choice.
//!
//! The hash is the binary matrix `[H | I]`, with `H[j][i] = key[i + j]` for a random key. H sends any nonzero
//! input to a uniform output of λ + 16 bits, and I adds the last rows, which hide it.

use pqveil_primitives::Level;
use pqveil_primitives::fields::BinaryField;
use pqveil_primitives::secret::{Public, Secret, bit_mask, declassify};
use pqveil_primitives::transcript::Transcript;
use pqveil_primitives::unrolled;

/// One draw of the hash.
pub struct ConsistencyHash {
    /// Entry p holds bits p to p + 7 of the key.
    windows: Vec<u8>,
    hashed_rows: usize,
    outputs: usize,
}

impl ConsistencyHash {
    /// λ + 16 bits: the output, and the rows that mask it.
    pub const fn output_bytes(level: Level) -> usize {
        level.bytes() + 2
    }

    /// Draws the key, for `8 · row_bytes` rows.
    pub fn new(transcript: &Transcript, row_bytes: usize) -> Self {
        let key = transcript.output("consistency").bytes(row_bytes + 1);
        let windows = key
            .windows(2)
            .flat_map(|pair| (0..8).map(|shift| (u16::from_le_bytes([pair[0], pair[1]]) >> shift) as u8))
            .collect();
        let outputs = 8 * Self::output_bytes(transcript.level());
        Self { windows, hashed_rows: 8 * row_bytes - outputs, outputs }
    }

    /// Its key is a challenge, which anyone can recompute from the proof that is about to be shown.
    pub(super) fn published(&self) -> &Self {
        declassify(&self.windows[..], Public::Challenge);
        self
    }

    /// The hash of one bit for each row.
    pub fn of_bits(&self, rows: &[u8]) -> Vec<u8> {
        let (hashed, mask) = rows.split_at(self.hashed_rows / 8);
        let mut products = Secret::<u8>::zeroed(self.outputs);
        for (index, &byte) in hashed.iter().enumerate() {
            for (product, window) in products.iter_mut().zip(&self.windows[8 * index..]) {
                *product ^= window & byte;
            }
        }
        let mut hash = mask.to_vec();
        for (output, product) in products.iter().enumerate() {
            hash[output / 8] ^= (product.count_ones() as u8 & 1) << (output % 8);
        }
        hash
    }

    /// The prover's hash of every column at once, in constant time in the key too. The key can be recomputed from
    /// the proof, so a trace of it would tie the first half to a proof that is shown later.
    pub fn of_rows<F: BinaryField>(&self, rows: &[F]) -> Secret<F> {
        let (hashed, mask) = rows.split_at(self.hashed_rows);
        let key = Secret::from_fn(self.windows.len(), |bit| bit_mask(&self.windows, 8 * bit));
        let mut hash = Secret::copy_of(mask);
        for (index, rows) in hashed.as_chunks::<8>().0.iter().enumerate() {
            let rows = *rows;
            for (output, window) in hash.iter_mut().zip(key[8 * index..].windows(8)) {
                let mut sum = *output;
                unrolled!(I in [0 1 2 3 4 5 6 7] => sum ^= rows[I].masked(window[I]));
                *output = sum;
            }
        }
        hash
    }

    /// The same hash, faster, where the key is public and may index tables.
    pub fn of_rows_with_public_key<F: BinaryField>(&self, rows: &[F]) -> Secret<F> {
        let (hashed, mask) = rows.split_at(self.hashed_rows);
        let mut hash = Secret::copy_of(mask);
        for (index, rows) in hashed.as_chunks::<8>().0.iter().enumerate() {
            let [a, b, c, d, e, f, g, h] = *rows;
            let (low, high) = (F::span([a, b, c, d]), F::span([e, f, g, h]));
            for (output, &window) in hash.iter_mut().zip(&self.windows[8 * index..]) {
                *output ^= low[usize::from(window & 15)] ^ high[usize::from(window >> 4)];
            }
        }
        hash
    }
}

/// Binds the hashes of u and of V, ũ and Ṽ in FAEST. The prover has Ṽ itself, with `delta` zero; the verifier has the
/// keys' hash, `Ṽ + ũ·Δ`.
pub fn append_response<F: BinaryField>(transcript: &mut Transcript, u_hash: &[u8], row_hash: &[F], delta: F) {
    let mut v_hash = Vec::with_capacity(size_of_val(row_hash));
    for (output, &row) in row_hash.iter().enumerate() {
        v_hash.extend((row ^ delta.masked(bit_mask(u_hash, output))).as_bytes());
    }
    transcript.append("u hash", u_hash).append("v hash", &v_hash);
}
