//! Sums that are reduced once, against the curve crate's own arithmetic.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use k256::Scalar;
use k256::elliptic_curve::ff::FromUniformBytes;
use pqveil_reference::rng::Rng;
use pqveil_schemes::threshold::{MAX_USERS, Sum};

fn plain(sample: &[u8; 48]) -> Scalar {
    let mut wide = [0; 64];
    wide[16..].copy_from_slice(sample);
    Scalar::from_uniform_bytes(&wide)
}

/// Half of its limbs are all zeros or all ones, so that carries run far.
fn sample(rng: &mut Rng) -> [u8; 48] {
    let mut bytes: [u8; 48] = rng.bytes(48).try_into().unwrap();
    for (limb, choice) in bytes.chunks_mut(4).zip(rng.bytes(12)) {
        if let Some(&byte) = [0, 255].get(usize::from(choice % 4)) {
            limb.fill(byte);
        }
    }
    bytes
}

/// Zero, and the numbers on and beside each power of two and its negative.
fn edges() -> Vec<Scalar> {
    let powers = core::iter::successors(Some(Scalar::ONE), |power| Some(power + power)).take(257);
    powers.flat_map(|power| [power - Scalar::ONE, power, power + Scalar::ONE]).flat_map(|x| [x, -x]).collect()
}

/// Random factors would never reach the last wrap.
#[test]
fn products_of_edge_values_match() {
    let edges = edges();
    for (index, a) in edges.iter().enumerate() {
        for b in edges.iter().skip(index % 97).step_by(97) {
            assert_eq!(Sum::product(a, b), a * b);
        }
    }
}

#[test]
fn large_factors_give_every_edge_value() {
    let mut rng = Rng::new(1);
    for _ in 0..4 {
        let a = plain(&sample(&mut rng));
        let inverse = a.invert().unwrap();
        for result in edges() {
            assert_eq!(Sum::product(&a, &(inverse * result)), result);
        }
    }
}

#[test]
fn samples_are_added_and_subtracted() {
    let mut rng = Rng::new(2);
    let samples: Vec<_> = (0..40).map(|_| sample(&mut rng)).chain([[0; 48], [255; 48]]).collect();
    for plus in &samples {
        for minus in &samples {
            let mut sum = Sum::default();
            sum.add_sample(plus);
            assert_eq!(sum.reduce(), plain(plus));
            sum.subtract_sample(minus);
            assert_eq!(sum.reduce(), plain(plus) - plain(minus));
        }
    }
}

#[test]
fn a_sum_holds_more_of_the_largest_products_than_a_batch_has() {
    const COUNT: u32 = 2048 * MAX_USERS as u32;
    let mut sum = Sum::default();
    (0..COUNT).for_each(|_| sum.add_product(&-Scalar::ONE, &-Scalar::ONE));
    assert_eq!(sum.reduce(), Scalar::from(COUNT));
}
