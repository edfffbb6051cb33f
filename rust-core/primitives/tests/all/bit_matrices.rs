use pqveil_primitives::fields::BitMatrix;
use pqveil_primitives::simd::{V128, transpose_blocks};
use pqveil_reference::bits;
use pqveil_reference::rng::Rng;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

#[test]
fn a_product_adds_the_elements_that_each_row_picks() {
    let mut rng = Rng::new(1);
    for (row_bytes, length) in [(1, 0), (1, 1), (1, 5), (1, 8), (17, 128), (17, 129), (17, 136), (128, 1024)]
    {
        let rows = [vec![0; row_bytes], vec![255; row_bytes], rng.bytes(9 * row_bytes)].concat();
        // Integers, since in characteristic 2 an element that is added twice would go unseen.
        let column: Vec<u64> = (0..length).map(|_| rng.u64()).collect();
        let sum =
            |row| (0..length).filter(|&i| bits::get(row, i)).map(|i| column[i]).fold(0, u64::wrapping_add);
        let expected: Vec<u64> = rows.chunks(row_bytes).map(sum).collect();
        assert_eq!(*BitMatrix::new(row_bytes, rows.clone()).times(&column, u64::wrapping_add), expected);
    }
}

#[test]
fn a_transpose_of_blocks_moves_every_bit() {
    let mut rng = Rng::new(2);
    for (height, width) in [(0, 128), (128, 128), (128, 1024), (1024, 128), (256, 384)] {
        let matrix = rng.bytes(height * width / 8);
        let moved = (0..height * width).map(|at| bits::get(&matrix, at % height * width + at / height));
        let transposed = transpose_blocks(&V128::load_all(&matrix), width / 128);
        assert!(V128::as_bytes(&transposed) == bits::pack(&moved.collect::<Vec<_>>()), "{height} × {width}");
    }
}
