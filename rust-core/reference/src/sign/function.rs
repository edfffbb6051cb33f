//! `y = B·(A·x mod 2) mod 3`, with `A = [Ã; I]` and `B = [B̃ | I]`.

use std::sync::OnceLock;

use super::LAMBDA;
use crate::format::{self, Kind};
use crate::transcript::Transcript;
use crate::{bits, gf3};

/// One choice of dimensions.
pub struct Function {
    /// Its name in the API.
    pub name: &'static str,
    /// The bits of x.
    pub n: usize,
    /// The bits of `A·x`.
    pub m: usize,
    /// The trits of y.
    pub t: usize,
    pub(super) version: u8,
    id: u8,
    /// The columns of A, and those of B.
    columns: OnceLock<[Vec<Vec<u8>>; 2]>,
}

/// The dimensions of *Improved Alternating-Moduli PRFs*.
pub static AM1: Function =
    Function { name: "am1", n: 224, m: 450, t: 135, version: 1, id: 32, columns: OnceLock::new() };
/// The default.
pub static AM2: Function =
    Function { name: "am2", n: 192, m: 512, t: 155, version: 2, id: 36, columns: OnceLock::new() };
/// Both.
pub static FUNCTIONS: [&Function; 2] = [&AM2, &AM1];

impl Function {
    /// The header of a key or a ring.
    pub(super) fn header(&self, kind: Kind) -> Vec<u8> {
        format::header_in(self.version, kind, self.id)
    }

    /// A transcript that serves this function alone.
    pub(super) fn transcript(&self, purpose: &str) -> Transcript {
        Transcript::new(LAMBDA, &format!("pqveil/{}/sign/{purpose}", self.version))
    }

    fn columns(&self) -> &[Vec<Vec<u8>>; 2] {
        self.columns.get_or_init(|| {
            let (Self { n, m, t, .. }, streams) = (self, self.transcript("matrices"));
            let length = (m - n).div_ceil(8);
            let column = |(j, bytes)| [&bits::spread(bytes)[..m - n], &gf3::unit(*n, j)].concat();
            let a = streams.output("A", n * length).chunks(length).enumerate().map(column).collect();

            let valid: Vec<u8> =
                streams.output("B", 1 << 14).into_iter().filter(|&byte| byte < 243).collect();
            let random = valid.chunks(t / 5).take(m - t).map(gf3::unpack);
            [a, random.chain((0..*t).map(|j| gf3::unit(*t, j))).collect()]
        })
    }

    /// The function's first half, `A·x mod 2`.
    pub fn times_a(&self, x: &[u8]) -> Vec<u8> {
        (0..self.n)
            .filter(|&j| x[j] == 1)
            .fold(vec![0; self.m], |sum, j| bits::xor(&sum, &self.columns()[0][j]))
    }

    /// Its second half, `B·w mod 3`.
    pub fn times_b(&self, w: &[u8]) -> Vec<u8> {
        gf3::combine(&self.columns()[1], w)
    }
}
