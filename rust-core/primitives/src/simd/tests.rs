//! This architecture's backend against the portable one.

use pqveil_reference::rng::Rng;

use super::{backend, portable};

macro_rules! compare {
    ($a:ident, $b:ident: $($name:ident)*) => {$(
        let found = backend::$name(backend::from_bytes($a), backend::from_bytes($b));
        let expected = portable::$name(portable::from_bytes($a), portable::from_bytes($b));
        assert_eq!(backend::words(found), portable::words(expected), stringify!($name));
    )*};
}

#[test]
fn every_operation_agrees() {
    let mut rng = Rng::new(1);
    for round in 0..200_u32 {
        // Small bytes are often equal, and are mostly indices of a table.
        let mask = [0xff, 0x13][round as usize % 2];
        let [a, b]: [[u8; 16]; 2] = [0; 2].map(|_| core::array::from_fn(|_| rng.bytes(1)[0] & mask));
        compare!(a, b: xor and or and_not add64 add8 min8 eq8 swizzle zip_low64 zip_high64 zip_low8 zip_high8);
        compare!(a, b: widening_mul_low32 widening_mul_high32);
        let (fast, plain, count) = (backend::from_bytes(a), portable::from_bytes(a), round % 64);
        let pairs = [
            (backend::shl64(fast, count), portable::shl64(plain, count)),
            (backend::shr64(fast, count), portable::shr64(plain, count)),
            (backend::swap64(fast), portable::swap64(plain)),
            (backend::splat8(a[0]), portable::splat8(a[0])),
            (backend::from_words(plain[0], plain[1]), portable::from_words(plain[0], plain[1])),
        ];
        pairs.iter().for_each(|&(found, expected)| assert_eq!(backend::words(found), expected));
    }
}
