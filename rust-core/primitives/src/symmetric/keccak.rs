//! Keccak-p\[1600\] (FIPS 202, section 3), written once for any number of states side by side.

use core::cell::Cell;
use core::ops::BitXor;
use core::sync::atomic::{Ordering, compiler_fence};

use crate::secret::wipe;
use crate::simd::{V128, dispatch};

/// One word of each state that is being permuted.
pub trait Lane: Copy + Default + BitXor<Output = Self> {
    /// The same word for every state.
    fn splat(word: u64) -> Self;
    /// Rotates left by a public count from 1 to 63.
    fn rotate(self, count: u32) -> Self;
    /// The bits of `self` that `other` lacks.
    fn without(self, other: Self) -> Self;
}

impl Lane for u64 {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        word
    }

    #[inline(always)]
    fn rotate(self, count: u32) -> Self {
        self.rotate_left(count)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }
}

impl Lane for V128 {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self::splat64(word)
    }

    #[inline(always)]
    fn rotate(self, count: u32) -> Self {
        self.shl64(count) | self.shr64(64 - count)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.and_not(other)
    }
}

/// ι's constants, from the shift register of FIPS 202, algorithm 5.
pub const ROUND_CONSTANTS: [u64; 24] = {
    let mut constants = [0; 24];
    let mut register: u8 = 1;
    let mut step = 0;
    while step < 7 * 24 {
        constants[step / 7] |= ((register & 1) as u64) << ((1 << (step % 7)) - 1);
        register = (register << 1) ^ ((register >> 7) * 0x71);
        step += 1;
    }
    constants
};

/// ρ's offsets, from FIPS 202, algorithm 2.
pub const OFFSETS: [u32; 25] = {
    let mut offsets = [0; 25];
    let (mut x, mut y, mut t) = (1, 0, 0);
    while t < 24 {
        offsets[x + 5 * y] = (t + 1) * (t + 2) / 2 % 64;
        (x, y, t) = (y, (2 * x + 3 * y) % 5, t + 1);
    }
    offsets
};

macro_rules! five {
    ($index:ident => $value:expr) => {
        crate::unrolled!($index in [0 1 2 3 4] => $value)
    };
}

/// A state, with the second buffer that its rounds alternate with.
///
/// Twenty-five lanes do not fit in registers. Rounds go from memory to memory, a row at a time, so that an engine has
/// nothing to spill: V8 does not align its spills, which at some depths of the stack costs a third more time.
#[derive(Default)]
pub struct Keccak<L: Lane> {
    /// Lane (x, y) is at x + 5y.
    pub lanes: [L; 25],
    scratch: Scratch<L>,
}

#[derive(Default)]
struct Scratch<L: Lane> {
    lanes: Cells<L>,
    /// The columns' parities after the latest round.
    parities: [Cell<L>; 5],
}

impl<L: Lane> Keccak<L> {
    /// Applies the last `rounds` rounds, an even number.
    #[inline]
    pub fn permute(&mut self, rounds: usize) {
        self.apply_rounds(24 - rounds..24);
    }

    /// Applies an even number of Keccak-f's rounds, by their numbers.
    #[inline]
    pub fn apply_rounds(&mut self, rounds: core::ops::Range<usize>) {
        let lanes = cells(&mut self.lanes);
        run(lanes, &self.scratch, lanes, &ROUND_CONSTANTS[rounds]);
    }

    /// As [`Self::permute`], within a [`Kernel`](crate::simd::Kernel).
    #[inline(always)]
    pub(super) fn permute_inline(&mut self, rounds: usize) {
        let lanes = cells(&mut self.lanes);
        run_inline(lanes, &self.scratch, lanes, &ROUND_CONSTANTS[24 - rounds..]);
    }

    /// Permutes another state, with this one's second buffer.
    #[inline]
    pub(super) fn permute_other(&mut self, lanes: &mut [L; 25], rounds: usize) {
        let lanes = cells(lanes);
        run(lanes, &self.scratch, lanes, &ROUND_CONSTANTS[24 - rounds..]);
    }

    /// Sets the state to the permutation of `input`, which is left as it was.
    #[inline]
    pub(super) fn permute_from(&mut self, input: &mut [L; 25], rounds: usize) {
        run(cells(input), &self.scratch, cells(&mut self.lanes), &ROUND_CONSTANTS[24 - rounds..]);
    }

    /// The first five lanes of the permutation of `input`. The last round then needs only a fifth of its work.
    #[inline]
    pub(super) fn first_row_from(&mut self, input: &mut [L; 25], rounds: usize) -> [L; 5] {
        run(cells(input), &self.scratch, cells(&mut self.lanes), &ROUND_CONSTANTS[24 - rounds..23]);
        row::<L, 0>(
            &self.scratch.lanes,
            theta(five!(X => self.scratch.parities[X].get())),
            ROUND_CONSTANTS[23],
        )
    }

    /// Squeezes as many blocks from `input` as `output` has room for, with the last one's capacity.
    ///
    /// Each state starts where the capacity of the one before it does, so the blocks join up without a copy.
    #[inline(always)]
    pub(super) fn squeeze_from(&mut self, input: &mut [L; 25], rounds: usize, rate: usize, output: &mut [L]) {
        let (mut from, mut rest) = (cells(input), Cell::from_mut(output).as_slice_of_cells());
        while let Some(to) = rest.first_chunk() {
            run(from, &self.scratch, to, &ROUND_CONSTANTS[24 - rounds..]);
            (from, rest) = (to, &rest[rate..]);
        }
    }
}

impl<L: Lane> Drop for Keccak<L> {
    fn drop(&mut self) {
        wipe(&mut self.lanes);
        self.scratch = Scratch::default();
        zeroize::optimization_barrier(&self.scratch);
    }
}

/// A state that may share its memory with another.
type Cells<L> = [Cell<L>; 25];

#[inline(always)]
fn cells<L>(lanes: &mut [L; 25]) -> &Cells<L> {
    Cell::from_mut(lanes.as_mut_slice()).as_slice_of_cells().first_chunk().expect("a whole state")
}

/// Runs one round for each constant. Only the first reads `input`, and they write to `scratch` and `output` in turn.
#[inline(never)]
fn run<L: Lane>(input: &Cells<L>, scratch: &Scratch<L>, output: &Cells<L>, constants: &[u64]) {
    dispatch(
        #[inline(always)]
        || run_inline(input, scratch, output, constants),
    );
}

#[inline(always)]
fn run_inline<L: Lane>(input: &Cells<L>, scratch: &Scratch<L>, output: &Cells<L>, constants: &[u64]) {
    // Engines put a sum off until it is stored, and meanwhile keep all its terms.
    let stored = |column: usize, parity: L| {
        scratch.parities[column].set(parity);
        parity
    };
    let mut parities =
        five!(X => stored(X, upper_parity(input, X) ^ input[X + 15].get() ^ input[X + 20].get()));
    let (mut from, mut to, mut next) = (input, &scratch.lanes, output);
    for &constant in constants {
        let theta = theta(parities);
        let [.., fourth, fifth] = five!(Y => {
            let row = row::<L, Y>(from, theta, constant);
            // In this order χ can overwrite more of its operands, which saves some copies.
            crate::unrolled!(X in [0 2 3 1 4] => to[X + 5 * Y].set(row[X]));
            row
        });
        // Registers hold two rows. The fence has the others read back rather than kept.
        compiler_fence(Ordering::SeqCst);
        parities = five!(X => stored(X, fourth[X] ^ fifth[X] ^ upper_parity(to, X)));
        (from, to, next) = (to, next, to);
    }
}

/// The parity of a column's first three lanes.
#[inline(always)]
fn upper_parity<L: Lane>(lanes: &Cells<L>, column: usize) -> L {
    lanes[column].get() ^ lanes[column + 5].get() ^ lanes[column + 10].get()
}

/// What θ adds to each column.
#[inline(always)]
fn theta<L: Lane>(parities: [L; 5]) -> [L; 5] {
    five!(X => parities[(X + 4) % 5] ^ parities[(X + 1) % 5].rotate(1))
}

/// Row `Y` of a round's output.
#[inline(always)]
fn row<L: Lane, const Y: usize>(from: &Cells<L>, theta: [L; 5], constant: u64) -> [L; 5] {
    let moved = five!(X => {
        let source = (X + 3 * Y) % 5 + 5 * X;
        let lane = from[source].get() ^ theta[source % 5];
        if source == 0 { lane } else { lane.rotate(OFFSETS[source]) }
    });
    five!(X => {
        let chi = moved[X] ^ moved[(X + 2) % 5].without(moved[(X + 1) % 5]);
        if X + Y == 0 { chi ^ L::splat(constant) } else { chi }
    })
}
