use pqveil_primitives::fields::ColumnMatrix;
use pqveil_reference::bits;
use pqveil_reference::rng::Rng;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

#[test]
fn a_product_equals_the_plain_one() {
    let mut rng = Rng::new(1);
    // Around the edges of a byte and of a strip. Columns and vectors have stray bits past their ends.
    for (rows, columns) in
        [(1_usize, 1_usize), (8, 7), (129, 9), (453, 128), (512, 8), (513, 13), (906, 256), (1025, 3)]
    {
        let entries: Vec<Vec<u8>> = (0..columns).map(|_| rng.bytes(rows.div_ceil(8))).collect();
        let matrix =
            ColumnMatrix::new(rows, columns, |index, column| column.copy_from_slice(&entries[index]));
        let length = columns.div_ceil(8);
        for vector in [vec![0; length], vec![255; length], rng.bytes(length + 1)] {
            let bit = |row| {
                (0..columns).filter(|&j| bits::get(&vector, j) && bits::get(&entries[j], row)).count() % 2
                    == 1
            };
            let expected = bits::pack(&(0..rows).map(bit).collect::<Vec<_>>());
            assert_eq!(*matrix.times(&vector), expected, "{rows} × {columns}");
        }
    }
}
