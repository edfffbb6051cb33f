//! `y = B·(A·x mod 2) mod 3`, with `A = [Ã; I]` and `B = [B̃ | I]`.

use std::sync::LazyLock;

use super::LAMBDA;
use crate::transcript::Transcript;
use crate::{bits, gf3};

/// The bits of x.
pub const N: usize = 224;
/// The bits of `A·x`.
pub const M: usize = 450;
/// The trits of y.
pub const T: usize = 135;

fn stream(label: &str, length: usize) -> Vec<u8> {
    Transcript::new(LAMBDA, "pqveil/1/sign/matrices").output(label, length)
}

static A_COLUMNS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let length = (M - N).div_ceil(8);
    let column = |(j, bytes)| [&bits::spread(bytes)[..M - N], &gf3::unit(N, j)].concat();
    stream("A", N * length).chunks(length).enumerate().map(column).collect()
});

static B_COLUMNS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let valid: Vec<u8> = stream("B", 1 << 14).into_iter().filter(|&byte| byte < 243).collect();
    valid.chunks(T / 5).take(M - T).map(gf3::unpack).chain((0..T).map(|j| gf3::unit(T, j))).collect()
});

/// `A·x mod 2`.
pub fn times_a(x: &[u8]) -> Vec<u8> {
    (0..N).filter(|&j| x[j] == 1).fold(vec![0; M], |sum, j| bits::xor(&sum, &A_COLUMNS[j]))
}

/// `B·w mod 3`.
pub fn times_b(w: &[u8]) -> Vec<u8> {
    gf3::combine(&B_COLUMNS, w)
}

/// y.
pub fn evaluate(x: &[u8]) -> Vec<u8> {
    times_b(&times_a(x))
}
