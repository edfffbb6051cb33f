//! Keccak-f\[1600\] as polynomials over GF(2¹²⁸). On zeros and ones it is the permutation of FIPS 202.

use std::array::from_fn;

use crate::gf128::{mul, sum};
use crate::vole::{lift, lower};

/// The bytes of SHAKE256's blocks.
pub const RATE: usize = 136;

fn at(x: usize, y: usize, z: usize) -> usize {
    64 * (x % 5 + 5 * (y % 5)) + z % 64
}

fn state_of(bit: impl Fn(usize, usize, usize) -> u128) -> Vec<u128> {
    (0..1600).map(|index| bit(index / 64 % 5, index / 320, index % 64)).collect()
}

fn parities(a: &[u128]) -> [u128; 320] {
    from_fn(|column| sum((0..5).map(|y| a[320 * y + column])))
}

/// What θ adds to a column.
fn effect(parities: &[u128; 320], x: usize, z: usize) -> u128 {
    parities[at(x + 4, 0, z)] ^ parities[at(x + 1, 0, z + 63)]
}

/// Each bit's position before ρ and π, and after them.
fn moves() -> impl Iterator<Item = (usize, usize)> {
    let mut offsets = [[0; 5]; 5];
    let (mut x, mut y) = (1, 0);
    for t in 0..24 {
        offsets[x][y] = (t + 1) * (t + 2) / 2;
        (x, y) = (y, (2 * x + 3 * y) % 5);
    }
    (0..1600).map(move |index| {
        let (x, y) = (index / 64 % 5, index / 320);
        (index, at(y, 2 * x + 3 * y, index + offsets[x][y]))
    })
}

fn iota(a: &mut [u128], round: usize) {
    for j in 0..7 {
        let register = (0..j + 7 * round).fold(1_u32, |r, _| (r << 1) ^ ((r >> 7) * 0x171));
        a[(1 << j) - 1] ^= u128::from(register & 1);
    }
}

/// The linear steps of a round: θ, ρ and π.
pub fn mix(a: &[u128]) -> Vec<u128> {
    let (parities, mut b) = (parities(a), vec![0; 1600]);
    moves().for_each(|(from, to)| b[to] = a[from] ^ effect(&parities, from / 64, from));
    b
}

/// One round, of degree 2.
pub fn forward(a: &[u128], round: usize) -> Vec<u128> {
    let b = mix(a);
    let mut a = state_of(|x, y, z| b[at(x, y, z)] ^ mul(1 ^ b[at(x + 1, y, z)], b[at(x + 2, y, z)]));
    iota(&mut a, round);
    a
}

/// On bits, the inverse of [`forward`]. It has degree 3.
pub fn backward(a: &[u128], round: usize) -> Vec<u128> {
    let mut a = a.to_vec();
    iota(&mut a, round);
    let b = state_of(|x, y, z| {
        let bit = |offset| a[at(x + offset, y, z)];
        bit(0) ^ mul(1 ^ bit(1), bit(2) ^ mul(1 ^ bit(3), bit(4)))
    });
    moves().for_each(|(from, to)| a[from] = b[to]);
    // On the parities θ has order 192, so its inverse is its 191st power. Squaring it doubles its offsets.
    let before = [1, 2, 4, 8, 16, 32, 128].iter().fold(parities(&a), |p, n| {
        from_fn(|i| p[i] ^ p[at(i / 64 + 4 * n, 0, i)] ^ p[at(i / 64 + n, 0, i + 63 * n)])
    });
    state_of(|x, y, z| a[at(x, y, z)] ^ effect(&before, x, z))
}

/// What SHAKE256 appends to an input of this length.
pub fn padding(length: usize) -> Vec<u8> {
    let mut padding = vec![0; RATE - length % RATE];
    padding[0] ^= 0x1f;
    padding[RATE - length % RATE - 1] ^= 0x80;
    padding
}

/// SHAKE256's trace: every sixth state. A cheat may `alter` the state after a round, counted over all blocks.
pub fn trace(input: &[u8], alter: impl Fn(usize, &mut [u128])) -> Vec<u8> {
    let (mut state, mut trace) = (vec![0; 1600], Vec::new());
    for (index, block) in [input, &padding(input.len())].concat().chunks(RATE).enumerate() {
        state.iter_mut().zip(lift(block)).for_each(|(sum, bit)| *sum ^= bit);
        for round in 0..24 {
            state = forward(&state, round);
            alter(24 * index + round, &mut state);
            if round % 6 == 5 {
                trace.extend(lower(&state));
            }
        }
    }
    trace
}
