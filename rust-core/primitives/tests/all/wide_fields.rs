//! The fields of all three levels, one element at a time and sliced.

use pqveil_primitives::fields::{BinaryField, Gf128, Gf192, Gf256, PublicMatrix, Slicer};
use pqveil_primitives::simd::V128;
use pqveil_reference::rng::Rng;
use pqveil_reference::{bits, gf16, wide};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

macro_rules! in_every_field {
    ($check:ident) => {
        $check::<Gf128>();
        $check::<Gf192>();
        $check::<Gf256>();
    };
}

fn random<F: BinaryField>(rng: &mut Rng, count: usize) -> Vec<F> {
    (0..count).map(|_| F::from_bytes(&rng.bytes(F::LEVEL.bytes()))).collect()
}

/// Zero, then dense, sparse and random elements.
fn samples<F: BinaryField>() -> Vec<F> {
    let mut values = [0, 0xff, 0x11, 0x88].map(|byte| F::from_bytes(&vec![byte; F::LEVEL.bytes()])).to_vec();
    for bit in (0..F::LEVEL.bits()).filter(|bit| matches!(bit % 64, 0 | 63)) {
        let mut bytes = vec![0; F::LEVEL.bytes()];
        bits::flip(&mut bytes, bit);
        values.push(F::from_bytes(&bytes));
    }
    [values, random(&mut Rng::new(1), 16)].concat()
}

fn plain_mul<F: BinaryField>(a: F, b: F) -> F {
    F::from_bytes(&wide::mul(a.as_bytes(), b.as_bytes()))
}

/// Whole vectors are compared, since the bits past λ must stay zero.
#[track_caller]
fn assert_same<F: BinaryField>(a: F, b: F) {
    assert_eq!(V128::as_bytes(a.vectors()), V128::as_bytes(b.vectors()));
}

#[test]
fn products_shifts_and_inverses_match() {
    fn check<F: BinaryField>() {
        let values = samples::<F>();
        for &a in &values {
            values.iter().for_each(|&b| assert_same(a * b, plain_mul(a, b)));
            for power in 1..=8 {
                assert_same(a.times_x(power), plain_mul(a, F::from_bytes(&(1_u16 << power).to_le_bytes())));
            }
        }
        values[1..].iter().for_each(|&a| assert_same(plain_mul(a, a.inverse()), F::from_bytes(&[1])));
        assert_same(F::default().inverse(), F::default());
    }
    in_every_field!(check);
}

#[test]
fn gf16_is_embedded_by_the_smallest_root() {
    fn check<F: BinaryField>() {
        assert_same(F::from_gf16(1), F::from_bytes(&[1]));
        for (a, b) in (0..=255).map(|pair| (pair >> 4, pair & 15)) {
            assert_same(plain_mul(F::from_gf16(a), F::from_gf16(b)), F::from_gf16(gf16::mul(a, b)));
        }
        let digits = |element| F::from_gf16(element).as_bytes().iter().rev().copied().collect::<Vec<_>>();
        // x and its conjugates x², x⁴ and x⁸.
        assert_eq!([2, 4, 3, 5].into_iter().min_by_key(|&root| digits(root)), Some(2));
    }
    in_every_field!(check);
}

#[test]
fn public_matrices_match_the_plain_product_across_block_edges() {
    fn check<F: BinaryField>() {
        let mut rng = Rng::new(2);
        for (size, width, is_triangular) in [(1, 1, true), (16, 5, false), (17, 6, true), (17, 6, false)] {
            let (public, secret) = (random::<F>(&mut rng, size * size), random::<F>(&mut rng, size * width));
            let is_kept = |at: usize| !is_triangular || at % size >= at / size;
            let build = if is_triangular { PublicMatrix::upper_triangular } else { PublicMatrix::dense };
            let matrix =
                build(size, (0..size * size).filter(|&at| is_kept(at)).map(|at| public[at]).collect());
            let product = matrix.times(width, |row, column| secret[row * width + column]);
            for (row, column) in (0..size * width).map(|at| (at / width, at % width)) {
                let expected = (0..size).filter(|k| is_kept(row * size + k)).fold(F::default(), |sum, k| {
                    sum ^ plain_mul(public[row * size + k], secret[k * width + column])
                });
                assert_same(product[row * width + column], expected);
            }
        }
    }
    in_every_field!(check);
}

#[test]
fn sliced_products_match() {
    fn check<F: BinaryField>() {
        let mut rng = Rng::new(3);
        let [a, b] = [0; 2].map(|_| [samples::<F>(), random(&mut rng, 128)].concat());
        let sliced = |element: &dyn Fn(usize) -> F| {
            let (elements, mut planes): (Vec<F>, _) =
                ((0..128).map(element).collect(), vec![V128::ZERO; F::LEVEL.bits()]);
            Slicer::slice([&elements[..64], &elements[64..]], &mut planes);
            planes
        };
        let [a_planes, b_planes] = [&a, &b].map(|elements| sliced(&|i| elements[i]));
        assert_same(Slicer::combine(&a_planes), F::combine_bits(&a[..128]));
        // One slicer makes both products, so the second meets the first one's scratch.
        let mut slicer = Slicer::<F>::default();
        let products = sliced(&|i| plain_mul(a[i], b[i]));
        assert!(V128::as_bytes(slicer.mul(&a_planes, &b_planes)) == V128::as_bytes(&products));
        let multiples = sliced(&|i| plain_mul(a[i], b[99]));
        assert!(V128::as_bytes(slicer.mul(&a_planes, &Slicer::splat(b[99]))) == V128::as_bytes(&multiples));
    }
    in_every_field!(check);
}
