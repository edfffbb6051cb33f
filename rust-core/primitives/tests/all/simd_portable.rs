//! The vectors of architectures that have no backend of their own, against this one's.

use std::array::from_fn;

use pqveil_primitives::simd::V128;
use pqveil_reference::rng::Rng;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

#[path = "../../src/simd/portable.rs"]
mod portable;

macro_rules! compare {
    ($a:ident, $b:ident: $($name:ident)*) => {$(
        let found = portable::$name(portable::from_bytes($a), portable::from_bytes($b));
        assert_eq!(found, V128::from_bytes($a).$name(V128::from_bytes($b)).words(), stringify!($name));
    )*};
}

#[test]
fn every_operation_agrees() {
    let mut rng = Rng::new(1);
    for round in 0..200_u32 {
        // Small bytes are often equal, and are mostly indices of a table.
        let mask = [0xff, 0x13][round as usize % 2];
        let [a, b]: [[u8; 16]; 2] = from_fn(|_| rng.array().map(|byte: u8| byte & mask));
        compare!(a, b: and_not add64 add8 min8 eq8 swizzle zip_low64 zip_high64 zip_low8 zip_high8);
        compare!(a, b: widening_mul_low32 widening_mul_high32);
        let ([x, y], [p, q], count) =
            ([a, b].map(V128::from_bytes), [a, b].map(portable::from_bytes), round % 64);
        for (found, expected) in [
            (portable::xor(p, q), x ^ y),
            (portable::and(p, q), x & y),
            (portable::or(p, q), x | y),
            (portable::shl64(p, count), x.shl64(count)),
            (portable::shr64(p, count), x.shr64(count)),
            (portable::swap64(p), x.swap64()),
            (portable::splat8(a[0]), V128::splat8(a[0])),
            (portable::from_words(p[0], q[1]), V128::from_words(p[0], q[1])),
        ] {
            assert_eq!(portable::words(found), expected.words());
        }
    }
}
