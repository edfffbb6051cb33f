//! Generates an instance's matrices and multiplies them out.
//!
//! Apart from its AND gates the cipher is affine. So it is run on *variables*, one in each bit of a wire: the key's
//! bits, the plaintext's, the constant 1, and a fresh one for each AND. That gives each S-box input and each output
//! bit as a sum of variables.

use core::ops::{BitXor, Range};

use super::grain::Grain;
use super::{Instance, ROUND_GATES, Unrolled};
use crate::fields::BitMatrix;
use crate::simd::{V128, xor_into};

/// The variables of one round's gates, and equally of the constant, take whole bytes.
const ROUND_BYTES: usize = ROUND_GATES.div_ceil(8);

struct Constants {
    linear: Vec<BitMatrix>,
    round: Vec<u8>,
    key: Vec<BitMatrix>,
}

/// LowMC counts a byte's bits from the highest, and wires count from the lowest.
const fn wire(bit: usize) -> usize {
    bit ^ 7
}

fn generate(instance: &Instance) -> Constants {
    let (bits, bytes) = (8 * instance.bytes, instance.bytes);
    let matrices = |grain: &mut Grain, singular: &[u8]| {
        let matrix = |&singular: &u8| {
            grain.skip(usize::from(singular) * bits * bits);
            let rows = grain.bytes(bits * bytes);
            let by_wire: Vec<&[u8]> = (0..bits).map(|row| &rows[wire(row) * bytes..][..bytes]).collect();
            BitMatrix::new(bytes, by_wire.concat())
        };
        singular.iter().map(matrix).collect()
    };
    let mut grain = Grain::new();
    let linear = matrices(&mut grain, instance.singular_linear);
    let round = grain.bytes(instance.rounds() * bytes);
    Constants { linear, round, key: matrices(&mut grain, instance.singular_key) }
}

/// Every S-box input and then the output, over the 128 variables from `first` on.
fn trace(constants: &Constants, bits: usize, first: usize) -> Vec<V128> {
    let variable = |index: usize| match index.checked_sub(first) {
        Some(bit @ ..128) => V128::from_bytes((1_u128 << bit).to_le_bytes()),
        _ => V128::ZERO,
    };
    let key: Vec<V128> = (0..bits).map(variable).collect();
    let add_key = |state: &mut [V128], round: usize| {
        if first < bits {
            xor_into(state, &constants.key[round].times(&key, V128::bitxor));
        }
    };
    let mut state: Vec<V128> = (bits..2 * bits).map(variable).collect();
    add_key(&mut state, 0);
    let mut rows = Vec::new();
    for (round, linear) in constants.linear.iter().enumerate() {
        let gates = 2 * bits + 8 * ROUND_BYTES * (round + 1);
        for start in (0..ROUND_GATES).step_by(3) {
            let [c, b, a] = [0, 1, 2].map(|i| state[wire(start + i)]);
            let [ab, bc, ca] = [0, 1, 2].map(|i| variable(gates + start + i));
            rows.extend([a, b, c]);
            for (i, output) in [a ^ b ^ c ^ ab, a ^ b ^ ca, a ^ bc].into_iter().enumerate() {
                state[wire(start + i)] = output;
            }
        }
        // Until then these variables do not exist, and the state is zero.
        if gates + ROUND_GATES > first {
            state = linear.times(&state, V128::bitxor).to_vec();
        }
        let one = variable(2 * bits);
        for (index, wire) in (round * bits..).zip(&mut state) {
            *wire ^= one & V128::splat8((constants.round[index / 8] >> (index % 8) & 1).wrapping_neg());
        }
        add_key(&mut state, round + 1);
    }
    rows.extend(state);
    rows
}

pub fn unroll(instance: &Instance) -> Unrolled {
    let (constants, bytes, rounds) = (generate(instance), instance.bytes, instance.rounds());
    let gates = |round: usize| 2 * bytes + ROUND_BYTES * (round + 1);
    let traces: Vec<Vec<V128>> =
        (0..8 * gates(rounds)).step_by(128).map(|first| trace(&constants, 8 * bytes, first)).collect();
    let matrix = |first_row: usize, columns: Range<usize>| {
        let mut bits = Vec::with_capacity((traces[0].len() - first_row) * columns.len());
        for row in first_row..traces[0].len() {
            for column in columns.clone().step_by(ROUND_BYTES) {
                bits.extend(&V128::as_bytes(&traces[column / 16])[16 * row + column % 16..][..ROUND_BYTES]);
            }
        }
        BitMatrix::new(columns.len(), bits)
    };
    Unrolled {
        key: matrix(0, 0..bytes),
        plaintext: matrix(0, bytes..gates(0)),
        gates: (0..rounds)
            .map(|round| matrix(ROUND_GATES * (round + 1), gates(round)..gates(round + 1)))
            .collect(),
    }
}
