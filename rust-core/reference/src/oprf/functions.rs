//! The three keyed functions: AES-128, and Definitions 3.1 and 3.3 of *Improved Alternating-Moduli PRFs*.

use std::sync::LazyLock;

use aes::Aes128;
use aes::cipher::{BlockCipherEncrypt, KeyInit};

use crate::transcript::Transcript;
use crate::{bits, gf3};

/// The bits of the weak PRF's key, and of its input.
pub const N: usize = 1024;
/// The width between its two moduli.
pub const M: usize = 256;
/// The trits of its value.
pub const T: usize = 81;

fn stream(label: &str, length: usize) -> Vec<u8> {
    Transcript::new(128, "pqveil/1/oprf/matrices").output(label, length)
}

/// `count` vectors of `length` trits: the digits of the stream's bytes, without those past 242.
fn trit_vectors(label: &str, count: usize, length: usize) -> Vec<Vec<u8>> {
    let mut bytes = stream(label, count * length / 4);
    bytes.retain(|&byte| byte < 243);
    gf3::unpack(&bytes)[..count * length].chunks(length).map(<[u8]>::to_vec).collect()
}

static A_ROWS: LazyLock<Vec<u8>> = LazyLock::new(|| stream("A", M * N / 8));
static B_COLUMNS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| trit_vectors("B", M, T));
static G_ROWS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| trit_vectors("G", N, 129));

/// `A·x mod 2`, from packed bits to packed bits.
pub fn times_a(x: &[u8]) -> Vec<u8> {
    let parity = |row: &[u8]| row.iter().zip(x).fold(0, |sum, (a, x)| sum ^ (a & x)).count_ones() % 2 == 1;
    bits::pack(&A_ROWS.chunks(N / 8).map(parity).collect::<Vec<_>>())
}

/// The weak PRF's second half, `B·w mod 3`.
pub fn times_b(w: &[u8]) -> Vec<u8> {
    gf3::combine(&B_COLUMNS, w)
}

/// `F(k, x) = B·(A·(k ⊙ x) mod 2) mod 3`, as trits.
pub fn weak_prf(key: &[u8], x: &[u8]) -> Vec<u8> {
    let keyed: Vec<u8> = key.iter().zip(x).map(|(k, x)| k & x).collect();
    times_b(&bits::spread(&times_a(&keyed)))
}

/// `F(k, e)`, where e marks the trits of `G·(z, 1)` that are not zero.
pub fn encoded_weak_prf(key: &[u8], z: &[u8]) -> Vec<u8> {
    let z_and_one = [bits::spread(z), vec![1]].concat();
    let c =
        G_ROWS.iter().map(|row| row.iter().zip(&z_and_one).map(|(g, z)| u32::from(g * z)).sum::<u32>() % 3);
    weak_prf(key, &bits::pack(&c.map(|trit| trit != 0).collect::<Vec<_>>()))
}

/// AES-128 of one block.
pub fn aes(key: &[u8], z: &[u8]) -> Vec<u8> {
    let mut block = z.try_into().expect("one block");
    Aes128::new_from_slice(key).expect("16 bytes").encrypt_block(&mut block);
    block.to_vec()
}
