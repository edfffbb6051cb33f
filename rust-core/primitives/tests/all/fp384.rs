//! The field against arithmetic on bytes, mostly at the edges that random elements never reach.

use pqveil_primitives::fields::Fp384;
use pqveil_reference::rng::Rng;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

type Bytes = [u8; 48];

fn from_parts(parts: [u128; 3]) -> Bytes {
    *parts.map(u128::to_le_bytes).as_flattened().first_chunk().unwrap()
}

/// p − 1 + `low`.
fn near_modulus(low: u128) -> Bytes {
    from_parts([low, 33375_u128.wrapping_neg(), u128::MAX])
}

/// a + b, less p if that is not negative.
fn plain_sum(a: &Bytes, b: &Bytes) -> Bytes {
    let (mut sum, mut less, modulus) = ([0; 48], [0; 48], near_modulus(1));
    let (mut carry, mut borrow) = (0, 0);
    for at in 0..48 {
        carry += i32::from(a[at]) + i32::from(b[at]);
        borrow += i32::from(carry as u8) - i32::from(modulus[at]);
        (sum[at], less[at], carry, borrow) = (carry as u8, borrow as u8, carry >> 8, borrow >> 8);
    }
    if carry + borrow >= 0 { less } else { sum }
}

fn plain_product(a: &Bytes, b: &Bytes) -> Bytes {
    (0..384).rfold([0; 48], |sum, bit| {
        let twice = plain_sum(&sum, &sum);
        if b[bit / 8] >> (bit % 8) & 1 == 1 { plain_sum(&twice, a) } else { twice }
    })
}

/// Each as an element, and as its bytes mod p.
fn samples() -> Vec<(Fp384, Bytes)> {
    let mut rng = Rng::new(384);
    let below_modulus = from_parts([u128::MAX, 33376_u128.wrapping_neg(), u128::MAX]);
    let edges =
        [[0; 3], [1, 0, 0], [u128::MAX, 0, 0], [0, 1, 0], [0, 33375, 0], [0, 0, 1 << 127], [u128::MAX; 3]];
    let all = edges.map(from_parts).into_iter().chain((0..3).map(near_modulus)).chain([below_modulus]);
    all.chain((0..4).map(|_| rng.array()))
        .map(|bytes| (Fp384::from_bytes(&bytes), plain_sum(&bytes, &[0; 48])))
        .collect()
}

#[test]
fn operations_agree_with_plain_ones() {
    for (a, plain_a) in samples() {
        assert_eq!(a.to_bytes(), plain_a);
        assert_eq!(a.zero_bit(), u8::from(plain_a == [0; 48]));
        assert_eq!(a.square().to_bytes(), plain_product(&plain_a, &plain_a));
        for (b, plain_b) in samples() {
            let product = plain_product(&plain_a, &plain_b);
            assert_eq!((a + b).to_bytes(), plain_sum(&plain_a, &plain_b));
            assert_eq!(plain_sum(&(a - b).to_bytes(), &plain_b), plain_a);
            assert_eq!((a * b).to_bytes(), product);
            // Results are larger than decoded elements, and a long sum fills its columns.
            let (a, b) = (a + Fp384::ZERO, b + Fp384::ZERO);
            assert_eq!(
                Fp384::dot(&[a; 47], &[b; 47]).to_bytes(),
                plain_product(&product, &from_parts([47, 0, 0]))
            );
        }
    }
}

#[test]
fn only_encodings_below_the_modulus_are_canonical() {
    assert!(Fp384::are_canonical(&[[0; 48], near_modulus(0)].concat()));
    for large in [near_modulus(1), near_modulus(2), [0xff; 48]] {
        assert!(!Fp384::are_canonical(&[[0; 48], large].concat()));
    }
}

#[test]
fn columns_of_either_sign_add_up() {
    // Every column is 2¹⁷·(2³² − 1), so they come to 2¹⁷·(2³⁸⁴ − 1).
    let column = i64::from(u32::MAX) << 17;
    let expected = Fp384::from_bytes(&[0xff; 48]).scale_add(1 << 17, Fp384::ZERO);
    assert_eq!(Fp384::from_columns(&[column; 12]).to_bytes(), expected.to_bytes());
    assert_eq!((Fp384::from_columns(&[-column; 12]) + expected).zero_bit(), 1);
}

#[test]
fn inverses_and_symbols_have_their_orders() {
    let nonzero: Vec<Fp384> = samples().into_iter().map(|(a, _)| a).filter(|a| a.zero_bit() == 0).collect();
    for (&a, &inverse) in nonzero.iter().zip(Fp384::invert_all(&nonzero).iter()) {
        assert_eq!((a * inverse).to_bytes(), Fp384::ONE.to_bytes());
        let power = (0..32).fold(a.residue_symbol(), |power, _| power.sixteenth_power());
        assert_eq!(power.to_bytes(), Fp384::ONE.to_bytes());
    }
}
