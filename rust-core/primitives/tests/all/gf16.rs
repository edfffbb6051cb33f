use pqveil_primitives::fields::{Multipliers, gf16};
use pqveil_primitives::simd::V128;
use pqveil_reference::gf16 as plain;
use pqveil_reference::rng::Rng;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

#[test]
fn every_product_and_inverse_matches() {
    for a in 0..16 {
        let multiples = [gf16::multiples(V128::splat8(a))];
        for b in 0..16 {
            assert_eq!(gf16::mul(a, b), plain::mul(a, b));
            assert_eq!(V128::as_bytes(&multiples)[usize::from(b)], plain::mul(a, b));
        }
        assert_eq!(gf16::invert(a), plain::inv(a));
        assert_eq!(V128::as_bytes(&[gf16::invert_each(V128::splat8(a))]), [plain::inv(a); 16]);
    }
}

#[test]
fn packing_matches_at_every_length() {
    let mut rng = Rng::new(1);
    for length in 0..100 {
        let elements = rng.nibbles(length);
        let packed = gf16::pack(&elements);
        assert_eq!(*packed, plain::pack(&elements));
        assert_eq!(gf16::unpack(&packed)[..length], elements);
    }
}

#[test]
fn multipliers_match_the_plain_product_at_every_width() {
    let mut rng = Rng::new(2);
    for (width, outputs) in (1..=14).flat_map(|width| [1, 2, 5].map(|outputs| (width, outputs))) {
        let (inputs, first, length) = (7, rng.below(4), 16 * width);
        let scalars = rng.nibbles(outputs * inputs);
        let vectors = rng.nibbles((inputs - first) * length);
        let mut expected = rng.nibbles(outputs * length);
        let mut sums = gf16::unpack_vectors(&plain::pack(&expected), length);

        Multipliers::new(outputs, inputs, |output, input| scalars[output * inputs + input]).accumulate(
            first,
            &gf16::unpack_vectors(&plain::pack(&vectors), length),
            &mut sums,
        );
        for (at, sum) in expected.iter_mut().enumerate() {
            for input in first..inputs {
                *sum ^= plain::mul(
                    scalars[at / length * inputs + input],
                    vectors[(input - first) * length + at % length],
                );
            }
        }
        assert_eq!(V128::as_bytes(&sums), expected, "{width} chunks, {outputs} outputs");
    }
}
