use std::array::from_fn;

use pqveil_primitives::simd::{V128, transpose_bits};
use pqveil_reference::rng::Rng;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

fn bytes(vector: V128) -> [u8; 16] {
    V128::as_bytes(&[vector]).try_into().unwrap()
}

#[test]
fn byte_operations_match_their_definitions() {
    let mut rng = Rng::new(1);
    for round in 0..2000 {
        let a: [u8; 16] = rng.array();
        // Small and equal bytes must come up often.
        let b = from_fn(|i| [rng.u64() as u8, rng.below(20) as u8, a[i], a[i] ^ 0x80][(round + i) % 4]);
        let (x, y) = (V128::from_bytes(a), V128::load(&b));
        assert_eq!(bytes(x ^ y), from_fn(|i| a[i] ^ b[i]));
        assert_eq!(bytes(x & y), from_fn(|i| a[i] & b[i]));
        assert_eq!(bytes(x | y), from_fn(|i| a[i] | b[i]));
        assert_eq!(bytes(x.and_not(y)), from_fn(|i| a[i] & !b[i]));
        assert_eq!(bytes(x.add8(y)), from_fn(|i| a[i].wrapping_add(b[i])));
        assert_eq!(bytes(x.min8(y)), from_fn(|i| a[i].min(b[i])));
        assert_eq!(bytes(x.eq8(y)), from_fn(|i| if a[i] == b[i] { 255 } else { 0 }));
        assert_eq!(bytes(x.swizzle(y)), from_fn(|i| *a.get(usize::from(b[i])).unwrap_or(&0)));
        assert_eq!(bytes(x.zip_low8(y)), from_fn(|i| [a, b][i % 2][i / 2]));
        assert_eq!(bytes(x.zip_high8(y)), from_fn(|i| [a, b][i % 2][8 + i / 2]));
        assert_eq!(bytes(V128::splat8(a[0])), [a[0]; 16]);
    }
}

#[test]
fn word_operations_match_their_definitions() {
    let mut rng = Rng::new(2);
    for count in 0..64 {
        let [a, b, c, d] = from_fn(|_| rng.u64());
        let (x, y) = (V128::from_words(a, b), V128::from_words(c, d));
        assert_eq!(bytes(x), (u128::from(a) | u128::from(b) << 64).to_le_bytes());
        assert_eq!(x.shl64(count).words(), [a << count, b << count]);
        assert_eq!(x.shr64(count).words(), [a >> count, b >> count]);
        assert_eq!(x.add64(y).words(), [a.wrapping_add(c), b.wrapping_add(d)]);
        assert_eq!(x.swap64().words(), [b, a]);
        assert_eq!(x.zip_low64(y).words(), [a, c]);
        assert_eq!(x.zip_high64(y).words(), [b, d]);
        let products = |p: u64, q: u64| [(p & 0xffff_ffff) * (q & 0xffff_ffff), (p >> 32) * (q >> 32)];
        assert_eq!(x.widening_mul_low32(y).words(), products(a, c));
        assert_eq!(x.widening_mul_high32(y).words(), products(b, d));
    }
}

#[test]
fn transposition_moves_every_bit() {
    let mut rng = Rng::new(3);
    let before: [V128; 64] = from_fn(|_| V128::from_bytes(rng.array()));
    let mut after = before;
    transpose_bits(&mut after);
    for (i, j, lane) in (0..64 * 64 * 2).map(|at| (at % 64, at / 64 % 64, at / 4096)) {
        assert_eq!(before[i].words()[lane] >> j & 1, after[j].words()[lane] >> i & 1);
    }
}
