//! The permutation π, which is the first challenge: round 2 of Figure 8 in *Improved Alternating-Moduli PRFs*.

use pqveil_primitives::Level;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::{V128, transpose_bits};
use pqveil_primitives::transcript::Transcript;

use super::function::Plane;

/// The planes that fill a pair of 64 × 64 squares. Transposed, those hold a *slot* of 16 bits for each position.
const BATCH: usize = 16;
const SLOTS: usize = 512;

const fn slot(position: usize) -> usize {
    position % 64 * 8 + position / 64 % 2 * 4 + position / 128
}

/// A public, uniform permutation of the positions.
pub struct Permutation {
    /// The slot that each slot of π(v) has in v. Padding stays where it is.
    sources: [u16; SLOTS],
}

impl Permutation {
    /// A Fisher–Yates shuffle, from the last of `width` positions down.
    pub fn new(seed: &[u8], width: usize) -> Self {
        let mut transcript = Transcript::new(Level::One, "pqveil/1/sign/permutation");
        let mut stream = transcript.append("seed", seed).output("draws");
        let mut sources = core::array::from_fn(|slot| slot as u16);
        let (mut count, mut draws) = (width, [0; 56]);
        while count > 1 {
            stream.squeeze(&mut draws);
            for &draw in draws.as_chunks().0 {
                // Lemire's method: without the first 2¹⁶ mod count of each run, all runs are equally long.
                let scaled = usize::from(u16::from_le_bytes(draw)) * count;
                if count > 1 && (scaled & 0xffff >= count || scaled & 0xffff >= 0x10000 % count) {
                    count -= 1;
                    sources.swap(slot(count), slot(scaled >> 16));
                }
            }
        }
        Self { sources }
    }

    /// Permutes each plane.
    pub fn apply(&self, planes: &mut [Plane]) {
        let mut storage = Secret::<V128>::zeroed(128);
        let [before, after] = storage.as_chunks_mut::<64>().0 else { unreachable!() };
        for planes in planes.chunks_mut(BATCH) {
            for (item, plane) in planes.iter().enumerate() {
                (0..4).for_each(|part| before[BATCH * part + item] = plane[part]);
            }
            transpose_bits(before);
            let slots = V128::as_bytes(before).as_chunks::<2>().0;
            for (target, &source) in V128::as_bytes_mut(after).as_chunks_mut().0.iter_mut().zip(&self.sources)
            {
                *target = slots[usize::from(source) % SLOTS];
            }
            transpose_bits(after);
            for (item, plane) in planes.iter_mut().enumerate() {
                (0..4).for_each(|part| plane[part] = after[BATCH * part + item]);
            }
        }
    }
}
