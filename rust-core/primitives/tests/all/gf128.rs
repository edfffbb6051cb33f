use pqveil_primitives::fields::{BinaryField, Gf128, PublicMatrix};
use pqveil_reference::gf128 as plain;
use pqveil_reference::rng::Rng;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

fn bits(element: Gf128) -> u128 {
    u128::from_le_bytes(element.as_bytes().try_into().unwrap())
}

#[test]
fn products_match_on_dense_sparse_and_random_factors() {
    let mut rng = Rng::new(1);
    let mut values = vec![0, u128::MAX, u128::MAX / 15, u128::MAX / 15 * 8, u64::MAX.into()];
    values.extend([0, 31, 32, 63, 64, 96, 127].map(|bit| 1 << bit));
    values.extend((0..40).map(|_| rng.u128()));
    for &a in &values {
        for &b in &values {
            assert_eq!(bits(Gf128::new(a) * Gf128::new(b)), plain::mul(a, b));
        }
        for power in 1..=8 {
            assert_eq!(bits(Gf128::new(a).times_x(power)), plain::mul(a, 1 << power));
        }
    }
}

#[test]
fn gf16_is_embedded_as_in_the_reference() {
    for element in 0..16 {
        assert_eq!(bits(Gf128::from_gf16(element)), plain::embed(element));
    }
}

#[test]
fn public_matrices_match_the_plain_product_across_block_edges() {
    let mut rng = Rng::new(2);
    for (size, width) in [(1, 1), (4, 12), (15, 5), (16, 4), (17, 6), (33, 10), (34, 9)] {
        let public: Vec<u128> = (0..size * size).map(|_| rng.u128()).collect();
        let secret: Vec<u128> = (0..size * width).map(|_| rng.u128()).collect();
        for is_triangular in [false, true] {
            let is_kept = |at: usize| !is_triangular || at % size >= at / size;
            let entries =
                (0..size * size).filter(|&at| is_kept(at)).map(|at| Gf128::new(public[at])).collect();
            let build = if is_triangular { PublicMatrix::upper_triangular } else { PublicMatrix::dense };
            let product =
                build(size, entries).times(width, |row, column| Gf128::new(secret[row * width + column]));
            assert_eq!(product.len(), size * width);
            for (at, &entry) in product.iter().enumerate() {
                let (row, column) = (at / width, at % width);
                let terms = (0..size).filter(|k| is_kept(row * size + k));
                let expected = terms
                    .fold(0, |sum, k| sum ^ plain::mul(public[row * size + k], secret[k * width + column]));
                assert_eq!(bits(entry), expected);
            }
        }
    }
}
